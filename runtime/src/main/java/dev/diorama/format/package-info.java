/** Scene and prefab files with no world: parse, migrate, validate, mutate and print. */
@NullMarked
package dev.diorama.format;

import org.jspecify.annotations.NullMarked;
