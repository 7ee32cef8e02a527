/** Edits of entities by their saved form, and the images of them that undo restores. */
@NullMarked
package dev.diorama.tools.editor.image;

import org.jspecify.annotations.NullMarked;
