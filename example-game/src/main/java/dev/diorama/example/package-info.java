/** Lantern, a small top-down game: where it starts, and the run that plays it with no display. */
@NullMarked
package dev.diorama.example;

import org.jspecify.annotations.NullMarked;
