package dev.diorama.adventure;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.adventure.Adventure.Raw;
import dev.diorama.adventure.Adventure.Summoned;
import dev.diorama.asset.AssetSource;
import dev.diorama.core.Transform;
import dev.diorama.problem.Problem;
import dev.diorama.scene.Prefab;
import dev.diorama.scene.SceneManager;
import dev.diorama.testgame.GameFolder;
import dev.diorama.world.Filter;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TestingAGameTest extends Playing {
    @Test
    void aBareWorldHasTheBuiltInTraits() {
        // docs:begin testing-world
        World world = World.of(AdventureTraits.ALL);
        long witch = world.spawn(Transform.at(1, 0, 0));
        long imp = world.spawn(new Summoned(witch));
        assertThat(world.referrers(witch, Summoned.class)).asList().containsExactly(imp);

        world.destroy(witch);

        assertThat(world.isAlive(imp)).isFalse();
        // docs:end testing-world
    }

    @Test
    void scenesComeFromAMap() {
        // docs:begin testing-scenes
        AssetSource files = AssetSource.of(Map.of("scenes/camp.scene.json", """
                {"version": 12, "entities": [{"name": "Ada", "traits": {"Hero": {"keys": ["crypt"]}}}]}"""));
        List<Problem> findings = new ArrayList<>();
        try (SceneManager scenes = SceneManager.builder(files)
                .traits(AdventureTraits.ALL)
                .problems(findings::add)
                .build()) {
            scenes.loadNow("camp");
            scenes.update(1 / 60f);

            long ada = scenes.graph().findByName("Ada");
            assertThat(HeroView.of(scenes.world(), ada).keysContains("crypt")).isTrue();
            assertThat(findings).isEmpty();
        }
        // docs:end testing-scenes
    }

    @Test
    void anErrorFromAHookIsThrownOnceTheChangeIsComplete() {
        play(entity("top", "'Raw':{}"), entity("under", "top", "'Raw':{}"));
        List<Long> seen = new ArrayList<>();
        world.onRemove(Raw.class, (entity, old) -> {
            throw new AssertionError("failed");
        });
        world.onRemove(Raw.class, (entity, old) -> seen.add(entity));

        assertThrows(AssertionError.class, () -> world.destroy(the("top")));

        assertThat(seen).hasSize(2);
        assertThat(world.query(Filter.all(Raw.class)).toArray()).isEmpty();
        scenes.update(0);
    }

    @Test
    void aProblemListenerThatFailsTheTestLeavesABareWorldWhole() {
        world = new World(World.of(AdventureTraits.ALL).traits(), problem -> {
            throw new AssertionError(problem.code());
        });
        long master = world.spawn(new Raw(0, 0));
        long imp = world.spawn(new Summoned(master));
        world.onRemove(Raw.class, (entity, old) -> {
            throw new IllegalStateException();
        });

        assertThat(assertThrows(AssertionError.class, () -> world.destroy(master)))
                .hasMessageThat()
                .isEqualTo("hook-failed");

        assertThat(world.isAlive(imp)).isFalse();
    }

    @Test
    void anErrorInASwapIsThrownWithTheNewLevelIn() {
        level("next", entity("new", "'Raw':{}"));
        play(entity("old", ""));
        world.onAdd(Raw.class, entity -> {
            throw new AssertionError("failed");
        });

        assertThrows(AssertionError.class, () -> scenes.loadNow("next"));

        assertThat(world.isAlive(the("new"))).isTrue();
        assertThat(the("old")).isEqualTo(World.NONE);
        scenes.update(0);
    }

    @Test
    void aPrefabTakesItsPoseAndTraitsBeforeHooksRun() {
        prefab("imp", GameFolder.row(1, 0, "imp", "'Raw':{}"));
        play();
        List<Raw> seen = new ArrayList<>();
        world.onAdd(Raw.class, entity -> seen.add(world.get(entity, Raw.class)));

        try (Prefab imp = scenes.await(scenes.prefabs().load("imp"))) {
            long root = imp.instantiate(Transform.at(1, 2, 3), new Raw(0, 5));

            assertThat(world.get(root, Transform.class)).isEqualTo(Transform.at(1, 2, 3));
        }
        assertThat(seen).containsExactly(new Raw(0, 5));
    }

    @Test
    void oneSettingMakesEveryLevelRemember() {
        level("first", entity("coin", ""));
        level("second");
        scenes = SceneManager.builder(AssetSource.of(files)).rememberChanges().build();
        world = scenes.world();
        scenes.loadNow("first");
        world.destroy(the("coin"));

        scenes.loadNow("second");
        scenes.loadNow("first");

        assertThat(the("coin")).isEqualTo(World.NONE);
    }
}
