/** Sets and lists of rows and handles that do not box. */
@NullMarked
package dev.diorama.internal.storage.sets;

import org.jspecify.annotations.NullMarked;
