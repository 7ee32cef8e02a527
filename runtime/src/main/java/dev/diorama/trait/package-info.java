/** Trait types, their registry, and what generated code implements. */
@NullMarked
package dev.diorama.trait;

import org.jspecify.annotations.NullMarked;
