/** The built-in traits. */
@NullMarked
package dev.diorama.core;

import org.jspecify.annotations.NullMarked;
