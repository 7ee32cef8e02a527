/** Lets a saved or remembered scene take up the edits that its file has had since. */
@NullMarked
package dev.diorama.internal.updates;

import org.jspecify.annotations.NullMarked;
