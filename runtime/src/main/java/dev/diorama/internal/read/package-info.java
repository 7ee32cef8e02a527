/** The one loader: a file into pages of entities. */
@NullMarked
package dev.diorama.internal.read;

import org.jspecify.annotations.NullMarked;
