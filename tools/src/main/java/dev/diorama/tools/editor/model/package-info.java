/**
 * The editor without its page. Each tab holds the authored state of its scenes in a world of its own, where no game code
 * runs, and each edit is carried by guid into the game's world. Start from {@link dev.diorama.tools.editor.model.Editor}.
 */
@NullMarked
package dev.diorama.tools.editor.model;

import org.jspecify.annotations.NullMarked;
