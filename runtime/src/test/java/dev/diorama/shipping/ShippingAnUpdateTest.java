package dev.diorama.shipping;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.asset.AssetSource;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's page of that name. */
class ShippingAnUpdateTest {
    @TempDir
    Path saveFolder;

    private static SceneManager gameWith(String crypt) {
        return SceneManager.builder(AssetSource.of(Map.of("scenes/crypt.scene.json", crypt)))
                .traits(DungeonTraits.ALL)
                .migrations(Dungeon.STEPS)
                .problems(problem -> {
                    throw new AssertionError(problem);
                })
                .build();
    }

    @Test
    void aSaveGetsTheKeyAndKeepsWhatWasPlayed() {
        // docs:begin update-example
        String shipped = """
                {"id": "crypt", "version": 12, "entities": [
                  {"guid": "door", "traits": {"Door": {}}},
                  {"guid": "coin", "traits": {}}]}""";
        String fixed = """
                {"id": "crypt", "version": 12, "entities": [
                  {"guid": "door", "traits": {"Door": {"keyId": "key"}}},
                  {"guid": "coin", "traits": {}},
                  {"guid": "key", "traits": {}}]}""";

        try (SceneManager scenes = gameWith(shipped)) {
            scenes.loadNow("crypt");
            scenes.world().destroy(scenes.world().findByGuid("coin"));
            scenes.await(scenes.saveGames(saveFolder).save("quick"));
        }
        try (SceneManager scenes = gameWith(fixed)) {
            LoadResult result = scenes.await(scenes.saveGames(saveFolder).load("quick"));

            World world = scenes.world();
            assertThat(DoorView.of(world, world.findByGuid("door")).keyId()).isEqualTo(world.findByGuid("key"));
            assertThat(world.findByGuid("coin")).isEqualTo(World.NONE);
            assertThat(result.edits().toString()).isEqualTo("[crypt: changed Door.keyId of door, crypt: added key]");
        }
        // docs:end update-example
    }

    @Test
    void theStepsBringAnOldEntityUpToDate() {
        try (SceneManager scenes = gameWith("""
                {"version": 12, "entities": [
                  {"guid": "orc", "traits": {"Health": {"hp": 50, "max": 200, "armor": 3}, "Debug": {"note": "x"}}}]}""")) {
            scenes.loadNow("crypt");
            long orc = scenes.world().findByGuid("orc");
            assertThat(scenes.world().get(orc, Dungeon.Health.class).fraction()).isEqualTo(0.25f);
            assertThat(scenes.world().get(orc, Dungeon.Armor.class).points()).isEqualTo(3);
        }
    }
}
