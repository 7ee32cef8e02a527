/** What a world is made of. The runtime's other packages work on it directly; games never do. */
@NullMarked
package dev.diorama.world.storage;

import org.jspecify.annotations.NullMarked;
