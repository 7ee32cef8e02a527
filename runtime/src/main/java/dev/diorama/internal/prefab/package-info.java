/** Compiling, instancing and saving prefabs, and their overrides. */
@NullMarked
package dev.diorama.internal.prefab;

import org.jspecify.annotations.NullMarked;
