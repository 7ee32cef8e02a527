package dev.diorama.jmh.scene;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.core.Transform;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.jmh.game.Follow;
import dev.diorama.jmh.game.Health;
import dev.diorama.jmh.game.Velocity;
import dev.diorama.jmh.scene.ArtemisLevel.Chase;
import dev.diorama.jmh.scene.ArtemisLevel.Identity;
import dev.diorama.jmh.scene.ArtemisLevel.Life;
import dev.diorama.jmh.scene.ArtemisLevel.Pose;
import dev.diorama.jmh.scene.ArtemisLevel.Speed;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SameLevelsTest {
    private static final int ENTITIES = 2200;

    private final List<InProject> opened = new ArrayList<>();

    private <B extends InProject> B open(B benchmark, int entities) throws IOException {
        benchmark.entities = entities;
        opened.add(benchmark);
        benchmark.open();
        return benchmark;
    }

    @AfterEach
    void deleteProjects() throws IOException {
        for (InProject benchmark : opened) {
            benchmark.close();
        }
    }

    private static List<Actor> level() {
        return IntStream.range(0, ENTITIES)
                .mapToObj(index -> Actor.of(InProject.LEVEL, index, ENTITIES))
                .toList();
    }

    private static int indexIn(String name) {
        return Integer.parseInt(name.substring("Actor ".length()));
    }

    @Test
    void dioramaLoadsTheLevelAndJacksonSkipsAllOfItsFile() throws IOException {
        Load load = open(new Load(), ENTITIES);
        load.empty();
        load.diorama();
        World world = load.scenes.world();
        SceneGraph graph = load.scenes.graph();
        assertThat(Arrays.stream(world.query(Follow.class).toArray())
                        .mapToObj(entity -> new Actor(
                                world.guid(entity),
                                graph.name(entity),
                                world.get(entity, Transform.class),
                                world.get(entity, Velocity.class),
                                world.get(entity, Health.class),
                                indexIn(graph.name(
                                        world.get(entity, Follow.class).targetId())),
                                world.get(entity, Follow.class).speed()))
                        .toList())
                .containsExactlyElementsIn(level());
        assertThat(load.skipTokens()).isEqualTo(Files.size(load.file) - "\n".length());
    }

    @Test
    void dioramaSavesTheVeryFileThatItLoads() throws IOException {
        Save save = open(new Save(), ENTITIES);
        assertThat(new String(save.diorama(), StandardCharsets.UTF_8)).isEqualTo(Files.readString(save.file));
    }

    @Test
    void artemisSavesAndLoadsTheSameLevel() throws IOException {
        ArtemisFiles files = open(new ArtemisFiles(), ENTITIES);
        files.empty();
        files.load();
        var world = files.loaded.world;
        var ids = files.loaded.entities();
        List<Actor> actors = new ArrayList<>();
        for (int at = 0; at < ids.size(); at++) {
            var entity = world.getEntity(ids.get(at));
            Pose pose = entity.getComponent(Pose.class);
            Speed speed = entity.getComponent(Speed.class);
            Chase chase = entity.getComponent(Chase.class);
            actors.add(new Actor(
                    entity.getComponent(Identity.class).guid,
                    entity.getComponent(Identity.class).name,
                    new Transform(pose.x, pose.y, pose.z, pose.rx, pose.ry, pose.rz, pose.sx, pose.sy, pose.sz),
                    new Velocity(speed.x, speed.y, speed.z),
                    new Health(entity.getComponent(Life.class).current, entity.getComponent(Life.class).max),
                    indexIn(world.getMapper(Identity.class).get(chase.targetId).name),
                    chase.speed));
        }
        assertThat(actors).containsExactlyElementsIn(level());
    }

    private Stall stalled(Stall.Work work, int entities) throws IOException {
        Stall stall = new Stall();
        stall.work = work;
        stall.rehearsals = 1;
        open(stall, entities).latestFrame(new Reading());
        return stall;
    }

    private static List<String> guids(World world) {
        return Arrays.stream(world.query(Follow.class).toArray())
                .mapToObj(world::guid)
                .toList();
    }

    @Test
    void aSwapLeavesWhatABlockingLoadDoesAndTheCarriedEntities() throws IOException {
        Stall stall = stalled(Stall.Work.SWAP, ENTITIES);
        SceneManager blocking = stall.project.manager();
        blocking.loadNow("level-b");
        World world = stall.stage.scenes.world();
        assertThat(guids(world)).containsExactlyElementsIn(guids(blocking.world()));
        assertThat(world.size()).isEqualTo(blocking.world().size() + Stage.CARRIED);
    }

    @Test
    void theHookedSwapRunsFiveThousandHooks() throws IOException {
        assertThat(stalled(Stall.Work.HOOKED_SWAP, Stall.HOOKED).hooksRun).isEqualTo(5000);
    }

    @Test
    void aJoinAddsALevelAndIsUndoneBetweenSamples() throws IOException {
        Stall stall = stalled(Stall.Work.JOIN, ENTITIES);
        assertThat(guids(stall.stage.scenes.world())).hasSize(2 * ENTITIES);
        stall.reset();
        assertThat(guids(stall.stage.scenes.world())).hasSize(ENTITIES);
    }

    @Test
    void theSavedGameHoldsTheLevel() throws IOException {
        Stall stall = stalled(Stall.Work.SAVE_GAME, ENTITIES);
        SceneManager later = stall.project.manager();
        later.await(later.saveGames(stall.project.root.resolve("saves")).load("slot"));
        assertThat(guids(later.world())).containsExactlyElementsIn(guids(stall.stage.scenes.world()));
    }

    @Test
    void theSteadyFrameHasCellsInRangeAndOutOfIt() throws IOException {
        Garbage garbage = new Garbage();
        garbage.frame = Garbage.Frame.WHOLE;
        assertThat(open(garbage, ENTITIES).scenes.streaming().residentCells()).hasSize(9);
    }

    @Test
    void aPrefabGivesTheEntitiesThatAreSpawnedByHand() throws IOException {
        Instantiate benchmark = open(new Instantiate(), 50);
        int before = benchmark.scenes.world().size();
        benchmark.byHand();
        List<String> byHand = describe(benchmark);
        benchmark.clear();
        assertThat(benchmark.scenes.world().size()).isEqualTo(before);
        benchmark.fromPrefab();
        assertThat(byHand).hasSize(50);
        assertThat(describe(benchmark)).containsExactlyElementsIn(byHand);
    }

    private static List<String> describe(Instantiate benchmark) {
        World world = benchmark.scenes.world();
        SceneGraph graph = benchmark.scenes.graph();
        List<String> entities = new ArrayList<>();
        for (long root : benchmark.roots) {
            for (long entity : graph.subtree(root)) {
                Follow follow = world.find(entity, Follow.class);
                entities.add(Arrays.toString(new Object[] {
                    graph.name(entity),
                    entity == root ? "" : graph.name(graph.parent(entity)),
                    world.get(entity, Transform.class),
                    world.find(entity, Velocity.class),
                    world.find(entity, Health.class),
                    follow == null ? "" : (follow.targetId() == root) + " " + follow.speed()
                }));
            }
        }
        return entities;
    }
}
