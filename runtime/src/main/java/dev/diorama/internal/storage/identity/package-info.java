/** Guids, and the references that wait for them. */
@NullMarked
package dev.diorama.internal.storage.identity;

import org.jspecify.annotations.NullMarked;
