/** Runs a game's own migration steps on a file's tree. */
@NullMarked
package dev.diorama.internal.steps;

import org.jspecify.annotations.NullMarked;
