/** The traits and loops that the benchmarks use, written as a game would. */
@NullMarked
package dev.diorama.jmh.game;

import org.jspecify.annotations.NullMarked;
