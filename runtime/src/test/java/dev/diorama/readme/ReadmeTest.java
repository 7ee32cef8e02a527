package dev.diorama.readme;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.scene.SceneManager;
import dev.diorama.testgame.GameFolder;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
    @Test
    void theFirstScreenLoadsPlaysAndSaves(@TempDir Path projectFolder) {
        GameFolder game = new GameFolder(projectFolder);
        game.scene("meadow", GameFolder.entity("bee", "'Transform':{},'Velocity':{'x':60}"));
        game.scene("cave");

        // docs:begin readme-load
        SceneManager scenes =
                SceneManager.builder(projectFolder).traits(GameTraits.ALL).build();
        scenes.systems().add(MovementLoops::move);
        scenes.loadNow("meadow"); // scenes/meadow.scene.json
        scenes.update(1 / 60f); // one frame
        scenes.save();
        scenes.load("cave"); // built in the background, then swapped in whole
        // docs:end readme-load

        GameFolder.tickUntil(scenes, () -> scenes.isLoaded("cave"));
        assertThat(GameFolder.json(game.read("scenes/meadow.scene.json"))
                        .at("/entities/0/traits/Transform/x")
                        .floatValue())
                .isEqualTo(1f);
    }
}
