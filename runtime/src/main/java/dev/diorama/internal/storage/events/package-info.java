/** Hooks and change marks. */
@NullMarked
package dev.diorama.internal.storage.events;

import org.jspecify.annotations.NullMarked;
