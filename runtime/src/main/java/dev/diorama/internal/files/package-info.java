/** Paths, ids and safe writes in a project's folder. */
@NullMarked
package dev.diorama.internal.files;

import org.jspecify.annotations.NullMarked;
