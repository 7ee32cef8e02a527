package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.state;
import static dev.diorama.testgame.GameFolder.text;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Transform;
import dev.diorama.core.Transient;
import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.RandomEdits;
import dev.diorama.testgame.Rigid;
import dev.diorama.testgame.RigidRef;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.Stunned;
import dev.diorama.world.Filter;
import dev.diorama.world.Query;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotTest {
    private GameFolder game;
    private SceneManager scenes;
    private World world;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.scene("rig", entity("camera", "'Aim':{'targetId':'far'}"));
        game.sceneOn(
                "level",
                "rig",
                entity("a", "'Health':{'points':1},'Transform':{},'Rigid':{}"),
                entity("b", "a", "'Health':{'points':2}"));
        scenes = game.load("level");
        world = scenes.world();
    }

    @Test
    void applyKeepsSurvivorsAndMarksOnlyWhatChanged() {
        long a = world.findByGuid("a");
        long spark = world.spawn(new Transient());
        RigidRef.of(world, a).body("native");
        Map<String, String> before = state(scenes);

        // docs:begin saves-snapshot
        Snapshot checkpoint = scenes.snapshots().take();
        world.destroy(world.findByGuid("b"));
        scenes.snapshots().apply(checkpoint); // b is back, and the others have kept their handles
        // docs:end saves-snapshot

        world.set(a, new Stunned());
        RigidRef.of(world, a).mass(5);
        long extra = world.spawn();
        List<Query> changes = List.of(Health.class, Rigid.class, Aim.class).stream()
                .map(trait -> world.query(Filter.all().changed(trait)))
                .toList();
        changes.forEach(Query::toArray);
        scenes.snapshots().apply(checkpoint);

        assertThat(state(scenes)).isEqualTo(before);
        assertThat(world.get(a, Rigid.class)).isEqualTo(new Rigid(0, "native"));
        assertThat(changes.stream().map(Query::count).toList())
                .containsExactly(0, 1, 0)
                .inOrder();
        assertThat(world.isAlive(extra)).isFalse();
        assertThat(world.isAlive(spark)).isTrue();
    }

    @Test
    void deserializeAddsAndUpdatesButRemovesNothing() {
        Snapshot snapshot = scenes.snapshots().take();
        long a = world.findByGuid("a");
        world.destroy(world.findByGuid("b"));
        world.set(a, new Health(9));
        world.set(a, new Stunned());
        long extra = world.spawn();
        Map<String, Long> entities = scenes.snapshots().deserialize(snapshot);

        assertThat(entities.keySet()).containsExactly("camera", "a", "b");
        assertThat(scenes.graph().parent(entities.get("b"))).isEqualTo(a);
        assertThat(world.get(a, Health.class).points()).isEqualTo(1);
        assertThat(world.has(a, Stunned.class) && world.isAlive(extra)).isTrue();
    }

    @Test
    void aFilteredSnapshotSpeaksOnlyForItsTraitsAndTheManagedEntities() {
        long a = world.findByGuid("a");
        long b = world.findByGuid("b");
        Snapshot snapshot = scenes.snapshots()
                .take(SnapshotFilter.everything()
                        .entities(entity -> entity == b)
                        .onlyTraits(Health.class, Stunned.class));
        world.set(b, new Health(9));
        world.set(b, new Stunned());
        world.set(b, new Speed(1, 1));
        long replicated = world.spawn(new Health(3));
        scenes.snapshots()
                .apply(Snapshot.fromJson("net", snapshot.toJson()), entity -> entity == b || entity == replicated);

        assertThat(world.get(b, Health.class).points()).isEqualTo(2);
        assertThat(world.has(b, Stunned.class)).isFalse();
        assertThat(world.has(b, Speed.class)).isTrue();
        assertThat(scenes.graph().parent(b)).isEqualTo(a);
        assertThat(world.isAlive(replicated)).isFalse();
    }

    @Test
    void aSnapshotOfSomeTraitsLeavesNamesSwitchesAndPlacesAlone() {
        long b = world.findByGuid("b");
        Snapshot snapshot = scenes.snapshots().take(SnapshotFilter.everything().onlyTraits(Health.class));
        scenes.moveToScene(b, scenes.scene("rig"));
        scenes.graph().setName(b, "renamed");
        world.setActive(b, false);
        Map<String, String> moved = state(scenes);
        world.set(b, new Health(9));
        scenes.snapshots().apply(snapshot);

        assertThat(state(scenes)).isEqualTo(moved);
        assertThat(scenes.sceneOf(b)).isSameInstanceAs(scenes.scene("rig"));
    }

    @Test
    void aSnapshotOfAChildLeavesItWithItsParentInAnotherScene() {
        long b = world.findByGuid("b");
        Snapshot snapshot = scenes.snapshots().take(SnapshotFilter.everything().entities(entity -> entity == b));
        scenes.moveToScene(world.findByGuid("a"), scenes.scene("rig"));
        Map<String, String> moved = state(scenes);
        world.set(b, new Health(9));
        scenes.snapshots().deserialize(snapshot);

        assertThat(state(scenes)).isEqualTo(moved);
        assertThat(scenes.sceneOf(b)).isSameInstanceAs(scenes.scene("rig"));
    }

    @Test
    void aSnapshotWithoutATraitRestoresAllButThatOne() {
        long b = world.findByGuid("b");
        Snapshot snapshot = scenes.snapshots().take(SnapshotFilter.everything().withoutTraits(Speed.class));
        world.set(b, new Health(9));
        world.set(b, new Speed(1, 1));
        scenes.snapshots().apply(snapshot);

        assertThat(world.get(b, Health.class).points()).isEqualTo(2);
        assertThat(world.get(b, Speed.class)).isEqualTo(new Speed(1, 1));
    }

    @Test
    void aFilterThatLeavesOutARequiredTraitLeavesItsValuesAlone() {
        long a = world.findByGuid("a");
        world.set(a, Transform.at(5, 0, 0));
        game.problems.clear();
        scenes.snapshots()
                .apply(scenes.snapshots().take(SnapshotFilter.everything().onlyTraits(Rigid.class)));

        assertThat(world.get(a, Transform.class).x()).isEqualTo(5f);
        assertThat(game.problems).isEmpty();
    }

    @Test
    void applyingAFreshSnapshotChangesNothingEvenWithoutThePrefabsFile() throws IOException {
        game.prefab("lamp", GameFolder.row(1, 0, "lamp", ""), GameFolder.row(2, 1, "bulb", ""));
        long lamp = scenes.await(scenes.prefabs().instantiate("lamp", Placement.asAuthored()));
        Files.delete(game.root.resolve("prefabs/lamp.prefab.json"));
        long spark = world.spawn(new Transient());
        long bare = world.spawn(new Aim(spark, 0));
        scenes.snapshots().apply(scenes.snapshots().take());

        assertThat(world.get(bare, Aim.class).targetId()).isEqualTo(spark);
        assertThat(world.has(bare, EntityAttributes.class)).isFalse();
        assertThat(scenes.graph().children(lamp)).hasLength(1);
    }

    @Test
    void applyRespectsScenesThatCameOrWentSinceTheSnapshot() {
        game.scene("went", entity("rock", "'Health':{}"));
        game.scene("came", entity("tree", ""));
        scenes.await(scenes.loadAdditive("went"));
        world.set(world.findByGuid("rock"), new Health(3));
        Snapshot snapshot = scenes.snapshots().take();
        scenes.await(scenes.unload("went"));
        scenes.await(scenes.loadAdditive("came"));
        scenes.snapshots().apply(snapshot);
        game.problems.clear();
        Scene went = scenes.await(scenes.loadAdditive("went")).scene();

        assertThat(world.findByGuid("tree")).isNotEqualTo(World.NONE);
        assertThat(went.roots()).hasLength(1);
        assertThat(world.get(went.roots()[0], Health.class).points()).isEqualTo(3);
        assertThat(game.problems).isEmpty();
    }

    @Test
    void loadRestoresEveryScenesRoleStateAndBytes() {
        game.scene("town", entity("pet", "'Persistent':true,'Health':{}"));
        game.sceneOn("home", "rig", entity("pet", "'Persistent':true"), entity("camera", ""));
        game.scene("hud", entity("bar", "'Future':{'n':1.0}"));
        scenes.loadNow("town");
        scenes.loadNow("home");
        scenes.await(scenes.loadAdditive("hud", LoadOptions.defaults().persistent()))
                .scene()
                .sleep();
        Map<String, String> before = state(scenes);
        String home = text(scenes);
        String json = new String(scenes.snapshots().take().toJson(), UTF_8);

        for (byte[] bytes : List.of(
                json.getBytes(UTF_8), ("\uFEFF" + json.replace("\n", "\r\n")).getBytes(UTF_8), json.getBytes(UTF_16))) {
            SceneManager other = game.load("level");
            other.await(other.snapshots().load(Snapshot.fromJson("copy", bytes), Snapshots.Lifecycle.STAY_PAUSED));
            assertThat(state(other)).isEqualTo(before);
            assertThat(text(other)).isEqualTo(home);
            assertThat(other.loadedScenes().toString()).isEqualTo("[rig, home, hud]");
            assertThat(other.state("hud")).isEqualTo(Scene.State.SLEEPING);
            assertThat(other.world().isActiveInHierarchy(other.world().findByGuid("bar")))
                    .isFalse();
            assertThat(other.sceneOf(other.world().findByGuid("pet")).name()).isEqualTo("town");
            assertThat(other.systems().isPaused()).isTrue();
        }
    }

    @Test
    void badDataLeavesTheWorldAsItWasAndNamesItsLine() {
        String json = new String(scenes.snapshots().take().toJson(), UTF_8)
                .replace("\"points\": 2", "\"points\": 2, \"points\": 3");
        long line = json.substring(0, json.indexOf("\"points\": 3")).lines().count();
        Snapshot bad = Snapshot.fromJson("bad.json", json.getBytes(UTF_8));
        world.set(world.findByGuid("a"), new Health(7));
        Map<String, String> before = state(scenes);

        assertThat(assertThrows(ProblemException.class, () -> scenes.snapshots().apply(bad)))
                .hasMessageThat()
                .startsWith("bad.json:" + line + ":");
        assertThrows(ProblemException.class, () -> scenes.snapshots().deserialize(bad));
        assertThrows(
                ProblemException.class, () -> scenes.await(scenes.snapshots().load(bad)));
        assertThat(state(scenes)).isEqualTo(before);
    }

    @Test
    void hooksKeepAPhysicsEngineInStep() {
        List<Object> log = new ArrayList<>();
        scenes.snapshots().beforeCapture().connect(each -> world.set(world.findByGuid("a"), new Health(42)));
        scenes.snapshots()
                .afterRestore()
                .connect(each ->
                        log.add(world.get(world.findByGuid("a"), Health.class).points()));
        world.onAdd(
                Rigid.class,
                entity -> log.add("body " + world.get(entity, Rigid.class).body()));
        RigidRef.of(world, world.findByGuid("a")).body("old");
        Snapshot snapshot = scenes.snapshots().take();
        world.set(world.findByGuid("a"), new Health(0));
        scenes.snapshots().apply(snapshot);
        scenes.await(scenes.snapshots().load(snapshot));

        assertThat(log).containsExactly(42, "body null", 42).inOrder();
    }

    @Test
    void oneWorldMirrorsAnotherOverAThousandRandomSteps() {
        RandomEdits.writeNestedProject(game);
        SceneManager source = game.load("level");
        SceneManager mirror = game.load("level");
        RandomEdits edits = new RandomEdits(source, 9);
        for (int step = 0; step < 1000; step++) {
            edits.makeOne();
            if (source.world().size() > 50) {
                source.world().destroy(source.primary().roots()[0]);
            }
            mirror.snapshots().apply(source.snapshots().take());
            assertWithMessage("step " + step).that(text(mirror)).isEqualTo(text(source));
        }
        assertThat(RandomEdits.withoutLinks(state(mirror)))
                .containsExactlyEntriesIn(RandomEdits.withoutLinks(state(source)));
    }
}
