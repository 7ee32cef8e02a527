package dev.diorama.updates;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.diorama.core.PrefabInstance;
import dev.diorama.core.Time;
import dev.diorama.internal.Facades;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.scene.LevelEdit;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Pouch;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.Stunned;
import dev.diorama.world.Filter;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays, edits the files and loads, several times over. {@code -Ddiorama.fuzz} sets how many seeds. */
class RandomUpdatesTest {
    private static final int SEEDS = Integer.getInteger("diorama.fuzz", 30);

    @TempDir
    Path folder;

    private final Map<String, Level> levels = new LinkedHashMap<>();
    private final Map<String, NaiveMerge> models = new HashMap<>();
    private final Map<String, List<String>> orders = new HashMap<>();
    private Random random;
    private GameFolder game;
    private SceneManager scenes;
    private int fresh;

    private void install(int seed) {
        random = new Random(seed * 7919L);
        game = new GameFolder(folder.resolve("game" + seed));
        Level.writePrefab(game);
        models.clear();
        for (String name : List.of("base", "town", "cave")) {
            levels.put(name, new Level(name, random));
            levels.get(name).write(game);
        }
        scenes = game.builder().rememberChanges().build();
        scenes.loadNow("town");
    }

    private LoadResult updateAndResume() {
        scenes.await(scenes.saveGames(game.root.resolve("saves")).save("slot"));
        scenes.close();
        for (Level level : levels.values()) {
            for (int edits = random.nextInt(7); edits > 0; edits--) {
                level.edit();
            }
            level.write(game);
        }
        scenes = game.builder().rememberChanges().build();
        return scenes.await(scenes.saveGames(game.root.resolve("saves")).load("slot"));
    }

    private Map<String, Piece> observe(Scene scene) {
        Storage storage = Facades.inside(scenes.world());
        SceneWriter writer = new SceneWriter(storage, new Migrations(List.of()));
        Map<String, Piece> seen = new LinkedHashMap<>();
        entitiesOf(scene).forEach(entity -> seen.put(scenes.world().guid(entity), Piece.of(writer.traitsOf(entity))));
        return seen;
    }

    private List<Long> entitiesOf(Scene scene) {
        return Arrays.stream(scenes.world()
                        .query(Filter.all().none(Time.class).includingInactive())
                        .toArray())
                .filter(entity -> scenes.sceneOf(entity) == scene)
                .boxed()
                .sorted(Comparator.comparingLong(Facades.inside(scenes.world())::rank))
                .toList();
    }

    private void note() {
        for (Scene scene : scenes.loadedScenes()) {
            models.get(scene.name()).played = observe(scene);
            orders.put(scene.name(), List.copyOf(models.get(scene.name()).played.keySet()));
        }
    }

    private void check(Scene scene, int seed) {
        Map<String, Piece> file = levels.get(scene.name()).copy();
        NaiveMerge model = models.get(scene.name());
        Map<String, Piece> expected = model == null ? file : model.takeUp(file, orders.get(scene.name()));
        models.putIfAbsent(scene.name(), new NaiveMerge(file));
        assertWithMessage("%s with seed %s", scene, seed).that(observe(scene)).containsExactlyEntriesIn(expected);
    }

    /** The values that it writes are new each time, and so never a file's by chance. */
    private void playOnce() {
        World world = scenes.world();
        Scene scene = random.nextInt(4) == 0 ? scenes.scene("base") : scenes.primary();
        List<Long> all = entitiesOf(scene);
        if (all.isEmpty()) {
            return;
        }
        long entity = all.get(random.nextInt(all.size()));
        long other = all.get(random.nextInt(all.size()));
        int value = 100 + fresh++;
        // On a member, a field that was saved as changed stays so even once it is changed back.
        boolean isPlain = !world.has(entity, PrefabInstance.class);
        switch (random.nextInt(11)) {
            case 0 -> world.destroy(entity);
            case 1 -> world.setGuid(world.spawnChild(entity, new Health(value)), "made" + value);
            case 2 -> world.setActive(entity, isPlain && random.nextBoolean());
            case 3 -> world.set(entity, new Health(value));
            case 4 ->
                world.set(
                        entity,
                        new Speed(
                                value,
                                world.has(entity, Speed.class)
                                        ? world.get(entity, Speed.class).y()
                                        : 0));
            case 5 ->
                world.remove(
                        entity, List.of(Speed.class, Aim.class, Stunned.class).get(random.nextInt(3)));
            case 6 -> world.set(entity, new Aim(other, value));
            case 7 -> {
                if (world.has(entity, Pouch.class)) {
                    Pouch old = world.get(entity, Pouch.class);
                    world.set(
                            entity,
                            new Pouch(
                                    old.best(),
                                    Collections.nCopies(3, Pouch.Coin.GOLD),
                                    new Pouch.Size(value, old.size().depth())));
                }
            }
            case 8 -> take(entity, scene);
            default -> {
                if (!Piece.isAbove(observe(scene), world.guid(entity), world.guid(other))) {
                    scenes.graph().setParent(entity, other);
                }
            }
        }
    }

    private void take(long entity, Scene from) {
        Set<String> before = observe(from).keySet();
        scenes.moveToScene(entity, scenes.scene("base"));
        before.removeAll(observe(from).keySet());
        models.get(from.name()).taken.addAll(before);
    }

    @Test
    void aSaveTakesUpEditsAsANaiveThreeWayMergeWould() {
        Set<LevelEdit.Kind> met = EnumSet.noneOf(LevelEdit.Kind.class);
        for (int seed = 0; seed < SEEDS; seed++) {
            install(seed);
            for (int update = 0; update < 4; update++) {
                for (Scene scene : scenes.loadedScenes()) {
                    check(scene, seed);
                }
                for (int turn = random.nextInt(14); turn > 0; turn--) {
                    playOnce();
                    if (random.nextInt(6) == 0) {
                        note();
                        check(
                                scenes.loadNow(scenes.isLoaded("town") ? "cave" : "town")
                                        .scene(),
                                seed);
                    }
                }
                note();
                updateAndResume().edits().forEach(edit -> met.add(edit.kind()));
            }
            scenes.close();
            assertThat(game.takeCodes().stream().distinct().filter(code -> !code.equals("dangling-reference")))
                    .isEmpty();
        }
        assertThat(met).containsExactlyElementsIn(LevelEdit.Kind.values());
    }

    @Test
    void anUpdateGivesAnUntouchedSaveTheWorldThatANewGameHas() {
        for (int seed = 0; seed < SEEDS; seed++) {
            install(seed);
            for (int update = 0; update < 2; update++) {
                assertThat(updateAndResume().warnings()).isEmpty();
                try (SceneManager newGame = game.load("town")) {
                    assertWithMessage("seed %s", seed)
                            .that(GameFolder.state(scenes))
                            .containsExactlyEntriesIn(GameFolder.state(newGame));
                    for (String name : List.of("base", "town")) {
                        assertThat(GameFolder.text(scenes, scenes.scene(name)))
                                .isEqualTo(GameFolder.text(newGame, newGame.scene(name)));
                    }
                }
            }
            scenes.close();
        }
    }
}
