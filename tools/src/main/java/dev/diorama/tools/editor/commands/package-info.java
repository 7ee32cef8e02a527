/** The edits that the editor offers, each as an undoable command. */
@NullMarked
package dev.diorama.tools.editor.commands;

import org.jspecify.annotations.NullMarked;
