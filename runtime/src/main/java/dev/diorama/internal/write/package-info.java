/** The one writer: pages of entities into a file. */
@NullMarked
package dev.diorama.internal.write;

import org.jspecify.annotations.NullMarked;
