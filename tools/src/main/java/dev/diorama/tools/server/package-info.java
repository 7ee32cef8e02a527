/** The dev server: loopback HTTP in front of a running world. */
@NullMarked
package dev.diorama.tools.server;

import org.jspecify.annotations.NullMarked;
