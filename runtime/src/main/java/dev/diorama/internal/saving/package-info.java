/** A manager's scenes into a snapshot or a save slot, and back. */
@NullMarked
package dev.diorama.internal.saving;

import org.jspecify.annotations.NullMarked;
