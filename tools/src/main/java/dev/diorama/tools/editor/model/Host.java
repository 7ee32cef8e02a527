package dev.diorama.tools.editor.model;

import dev.diorama.scene.SceneManager;
import dev.diorama.tools.schema.Schema;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What an editor works with.
 *
 * @param running whether the game runs by itself, rather than only holding what the editor shows
 * @param shown the path of the game's primary scene, if it has one
 * @param writing hears of each project file that the editor writes, with its content
 */
public record Host(
        SceneManager game,
        Schema schema,
        boolean running,
        @Nullable String shown,
        BiConsumer<Path, byte[]> writing) {}
