package dev.diorama.updates;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.guid;

import dev.diorama.scene.SceneManager;
import dev.diorama.scene.Snapshot;
import dev.diorama.scene.SnapshotFilter;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Progress that has been through a snapshot's JSON, or whose files have since been rearranged. */
class MovedAndMissingTest {
    private static final String PLAYER = entity("player", "'Persistent':true,'Health':{'points':1}");

    private GameFolder game;
    private SceneManager scenes;
    private World world;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.scene("home", PLAYER, entity("sword", ""));
        game.scene("away", entity("rock", ""));
        open();
        scenes.loadNow("home");
    }

    private void open() {
        scenes = game.builder().rememberChanges().build();
        world = scenes.world();
    }

    private void saveAndRestartAfter(Runnable patch) {
        scenes.await(scenes.saveGames(game.root.resolve("saves")).save("one"));
        scenes.close();
        patch.run();
        open();
        scenes.await(scenes.saveGames(game.root.resolve("saves")).load("one"));
    }

    private int healthOf(String guid) {
        return world.get(world.findByGuid(guid), Health.class).points();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRememberedSceneTakesUpEditsAfterASnapshotsJson(boolean isLoaded) {
        scenes.loadNow("away");
        Snapshot sent = Snapshot.fromJson("sent", scenes.snapshots().take().toJson());
        if (isLoaded) {
            scenes.await(scenes.snapshots().load(sent));
        } else {
            scenes.snapshots().apply(sent);
        }

        saveAndRestartAfter(() -> game.scene("home", PLAYER, entity("sword", ""), entity("key", "")));

        assertThat(scenes.loadNow("home").edits().toString()).isEqualTo("[home: added key]");
    }

    @Test
    void aPlayerWhoseEntryMovesToANewBaseKeepsAllThatWasPlayed() {
        world.set(world.findByGuid("player"), new Health(50));
        scenes.graph().setParent(world.findByGuid("sword"), world.findByGuid("player"));

        saveAndRestartAfter(() -> {
            game.scene("rig", PLAYER);
            game.sceneOn("home", "rig", entity("sword", ""));
        });

        assertThat(healthOf("player")).isEqualTo(50);
        assertThat(scenes.graph().findByPath("player/sword")).isNotEqualTo(World.NONE);
    }

    @Test
    void aFilteredSnapshotRestoresAPlayerWhoseLevelIsRemembered() {
        scenes.loadNow("away");
        Snapshot snapshot = scenes.snapshots().take(SnapshotFilter.everything().onlyTraits(Health.class));
        world.set(world.findByGuid("player"), new Health(99));

        scenes.snapshots().apply(snapshot);

        assertThat(healthOf("player")).isEqualTo(1);
    }

    @Test
    void aRememberedSceneIsEnteredAfterItsFileIsDeleted() {
        scenes.loadNow("away");
        world.set(world.findByGuid("rock"), new Health(4));
        scenes.loadNow("home");
        saveAndRestartAfter(() -> assertThat(
                        game.root.resolve("scenes/away.scene.json").toFile().delete())
                .isTrue());

        for (String address : List.of("away", guid("away"))) {
            scenes.loadNow(address);
            assertThat(healthOf("rock")).isEqualTo(4);
            scenes.loadNow("home");
        }
    }
}
