/** Findings about a game's files and data, and where they go. */
@NullMarked
package dev.diorama.problem;

import org.jspecify.annotations.NullMarked;
