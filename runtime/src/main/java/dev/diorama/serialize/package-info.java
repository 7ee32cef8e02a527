/** File to world and back: one reader, one writer, prefab instances and snapshots. Games reach it through scenes. */
@NullMarked
package dev.diorama.serialize;

import org.jspecify.annotations.NullMarked;
