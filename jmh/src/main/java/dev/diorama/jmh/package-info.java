/** Benchmarks of Diorama beside its peers. */
@NullMarked
package dev.diorama.jmh;

import org.jspecify.annotations.NullMarked;
