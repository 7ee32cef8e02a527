/** Entities, their traits, queries, hooks and signals. */
@NullMarked
package dev.diorama.world;

import org.jspecify.annotations.NullMarked;
