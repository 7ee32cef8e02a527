/** Runs the benchmarks as one table, tracks it and publishes it. */
@NullMarked
package dev.diorama.jmh.compare;

import org.jspecify.annotations.NullMarked;
