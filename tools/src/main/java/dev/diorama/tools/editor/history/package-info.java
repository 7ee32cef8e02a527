/** Commands as transactions, and the history that undoes them. */
@NullMarked
package dev.diorama.tools.editor.history;

import org.jspecify.annotations.NullMarked;
