package dev.diorama.example.gdx;

import dev.diorama.example.rules.Game;
import dev.diorama.example.traits.LanternTraits;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.SceneManagerBuilder;
import dev.diorama.tiled.Tiled;
import java.nio.file.Path;

/** A running game with its physics, with or without a window. */
public record Session(SceneManager scenes, Physics physics, Game game) implements AutoCloseable {
    /** Loads the first level. */
    public static Session start(SceneManagerBuilder project, Path saveFolder) {
        SceneManager scenes =
                project.traits(LanternTraits.ALL).importer(Tiled.MAPS).build();
        Physics physics = new Physics(scenes.world());
        return new Session(scenes, physics, new Game(scenes, physics, saveFolder));
    }

    /** The manager goes first, since its remove hooks free the bodies. */
    @Override
    public void close() {
        scenes.close();
        physics.close();
    }
}
