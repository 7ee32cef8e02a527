/** Tiled maps as scenes, and the traits that describe them. */
@NullMarked
package dev.diorama.tiled;

import org.jspecify.annotations.NullMarked;
