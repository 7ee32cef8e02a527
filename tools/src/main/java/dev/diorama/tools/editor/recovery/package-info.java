/** Unsaved edits on disk, for the start after a crash. */
@NullMarked
package dev.diorama.tools.editor.recovery;

import org.jspecify.annotations.NullMarked;
