/** Scenes as columns, which a package holds in place of their JSON. */
@NullMarked
package dev.diorama.internal.cooked;

import org.jspecify.annotations.NullMarked;
