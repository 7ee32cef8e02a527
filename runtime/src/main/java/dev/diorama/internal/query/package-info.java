/** Which rows a filter matches, and in what order. */
@NullMarked
package dev.diorama.internal.query;

import org.jspecify.annotations.NullMarked;
