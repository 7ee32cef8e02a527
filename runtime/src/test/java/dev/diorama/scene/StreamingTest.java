package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;

import dev.diorama.asset.AssetSource;
import dev.diorama.core.Transform;
import dev.diorama.internal.Facades;
import dev.diorama.spi.Cursor;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.ManualWorkers;
import dev.diorama.testgame.Textures;
import dev.diorama.world.World;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamingTest {
    private final ManualWorkers workers = new ManualWorkers();
    private GameFolder game;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.scene("outdoors", entity("hero", "'Transform':{}"));
        game.scene("dungeon");
        game.scene("forest", entity("tree", "'Health':{}"));
    }

    private void frames(SceneManager scenes, int count) {
        for (int frame = 0; frame < count; frame++) {
            workers.runAll();
            scenes.update(1);
        }
    }

    private SceneManager start(SceneManagerBuilder builder) {
        SceneManager scenes = builder.workers(workers).build();
        scenes.load("outdoors");
        frames(scenes, 1);
        return scenes;
    }

    @Test
    void theDecisionMeasuresToTheEdgeWithHysteresis() {
        StreamingRules rules = new StreamingRules(10, 20);
        Cell cell = new Cell("c", 100, 0, 50);

        assertThat(rules.wants(cell, 40, 0, false)).isTrue();
        assertThat(rules.wants(cell, 39, 0, false)).isFalse();
        assertThat(rules.wants(cell, 30, 0, true)).isTrue();
        assertThat(rules.wants(cell, 29, 0, true)).isFalse();
        assertThat(new StreamingRules(10, 5).unloadRadius()).isEqualTo(10f);
    }

    @Test
    void cellsFollowAnEntityWithinTheirLevelAndRememberChanges() {
        SceneManager scenes = start(game.builder());
        long player = scenes.world().findByGuid("hero");

        // docs:begin streaming-cells
        scenes.streaming().configure(new StreamingRules(1200, 1600));
        scenes.streaming().register(new Cell("forest", 0, 0, 800).remembering());
        scenes.streaming().setFocusEntity(player);
        // docs:end streaming-cells

        frames(scenes, 2);
        scenes.world().set(scenes.world().findByGuid("tree"), new Health(1));
        scenes.world().set(player, Transform.at(0, 2401, 0));
        frames(scenes, 2);
        assertThat(scenes.isLoaded("forest")).isFalse();
        scenes.world().set(player, Transform.at(0, 0, 9999));
        frames(scenes, 2);
        assertThat(scenes.world()
                        .get(scenes.world().findByGuid("tree"), Health.class)
                        .points())
                .isEqualTo(1);

        scenes.load("dungeon");
        frames(scenes, 4);
        assertThat(scenes.loadedScenes().toString()).isEqualTo("[dungeon]");
    }

    @Test
    void theSleepPolicyKeepsHandlesAndALateArrivalIsDropped() {
        SceneManager scenes = start(game.builder());
        Streaming streaming = scenes.streaming();
        streaming.configure(new StreamingRules(1, 2).with(StreamingRules.Policy.SLEEP));
        streaming.register(new Cell("forest", 0, 0, 1));
        streaming.setFocus(0, 0);
        scenes.update(0);
        streaming.setFocus(9, 0);
        scenes.update(0);
        frames(scenes, 2);
        assertThat(scenes.isLoaded("forest")).isFalse();

        streaming.setFocus(0, 0);
        frames(scenes, 2);
        long tree = scenes.world().findByGuid("tree");
        streaming.setFocus(9, 0);
        frames(scenes, 1);
        assertThat(scenes.world().isActiveInHierarchy(tree)).isFalse();
        streaming.setFocus(0, 0);
        scenes.update(0);
        assertThat(scenes.world().isActiveInHierarchy(tree)).isTrue();
        streaming.clear();
        frames(scenes, 1);
        assertThat(scenes.world().isAlive(tree)).isFalse();
    }

    @Test
    void aRandomWalkWithSlowAndFailingReadsEndsWithExactlyTheRightCells() {
        List<Cell> cells = new ArrayList<>();
        for (int x = 0; x < 32; x++) {
            for (int y = 0; y < 32; y++) {
                String picture = Textures.picture(game, "art" + (x / 4) + "-" + (y / 4));
                game.scene(
                        "c" + x + "-" + y,
                        entity("e" + x + "-" + y, picture + ",'Aim':{'targetId':'e" + (x + 1) + "-" + y + "'}"));
                cells.add(new Cell("c" + x + "-" + y, x * 10, y * 10, 5));
            }
        }
        Random random = new Random(5);
        boolean[] flaky = {false};
        AssetSource folder = AssetSource.folder(game.root);
        Textures textures = new Textures();
        SceneManager scenes = start(game.builder(new AssetSource() {
                    @Override
                    public InputStream open(String path) throws IOException {
                        if (flaky[0] && random.nextInt(8) == 0) {
                            throw new IOException("flaky");
                        }
                        return folder.open(path);
                    }

                    @Override
                    public List<String> list() throws IOException {
                        return folder.list();
                    }

                    @Override
                    public Path file(String path) {
                        return folder.file(path);
                    }
                })
                .loader(Textures.KIND, textures));
        scenes.assets().manifest().index();
        Set<String> resident = new HashSet<>();
        scenes.loaded().connect(scene -> assertThat(resident.add(scene.name())).isTrue());
        scenes.unloading().connect(scene -> resident.remove(scene.name()));
        StreamingRules rules = new StreamingRules(12, 20);
        scenes.streaming().configure(rules);
        cells.forEach(scenes.streaming()::register);
        flaky[0] = true;
        float x = 150;
        float y = 150;
        for (int frame = 0; frame < 1500; frame++) {
            x = Math.max(0, Math.min(310, x + random.nextFloat(-9, 9)));
            y = Math.max(0, Math.min(310, y + random.nextFloat(-9, 9)));
            scenes.streaming().setFocus(x, y);
            for (int task = random.nextInt(6); task > 0; task--) {
                workers.runOne();
            }
            scenes.update(0.1f);
        }
        assertThat(game.takeCodes()).contains("unreadable-file");
        flaky[0] = false;
        StreamingRules last = new StreamingRules(12, 12);
        scenes.streaming().configure(last);
        frames(scenes, 25);

        float endX = x;
        float endY = y;
        List<Cell> wanted = cells.stream()
                .filter(cell -> Math.hypot(cell.x() - endX, cell.y() - endY) <= 17)
                .toList();
        assertThat(scenes.streaming().residentCells()).containsExactlyElementsIn(wanted);
        assertThat(resident)
                .containsExactlyElementsIn(wanted.stream().map(Cell::scene).toList());
        World world = scenes.world();
        assertThat(world.size()).isEqualTo(wanted.size() + 2);
        for (Cell cell : wanted) {
            int column = (int) cell.x() / 10;
            String row = "-" + (int) cell.y() / 10;
            long target =
                    world.get(world.findByGuid("e" + column + row), Aim.class).targetId();
            assertThat(world.isWaiting(target) ? World.NONE : target)
                    .isEqualTo(world.findByGuid("e" + (column + 1) + row));
        }
        Set<String> art = wanted.stream()
                .map(cell -> "art" + (int) cell.x() / 40 + "-" + (int) cell.y() / 40)
                .collect(Collectors.toSet());
        assertThat(scenes.assets().size()).isEqualTo(art.size());
        assertThat(art).containsAtLeastElementsIn(textures.live);
        assertThat(Facades.inside(world).slotCapacity()).isAtMost(64 * Cursor.PAGE_ROWS);
    }
}
