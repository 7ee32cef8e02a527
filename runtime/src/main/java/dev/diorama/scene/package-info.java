/** Loading, swapping, streaming and saving scenes, and running a game's frames. Start at {@link SceneManager}. */
@NullMarked
package dev.diorama.scene;

import org.jspecify.annotations.NullMarked;
