/** Iteration, structural changes and reads, beside other entity systems. */
@NullMarked
package dev.diorama.jmh.ecs;

import org.jspecify.annotations.NullMarked;
