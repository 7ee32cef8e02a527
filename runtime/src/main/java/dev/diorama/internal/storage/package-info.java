/** The pages that a world is made of. */
@NullMarked
package dev.diorama.internal.storage;

import org.jspecify.annotations.NullMarked;
