package dev.diorama.rollback;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.asset.AssetSource;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.Snapshot;
import dev.diorama.testgame.GameFolder;
import dev.diorama.world.Checkpoints;
import dev.diorama.world.Difference;
import dev.diorama.world.Filter;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointsTest {
    private static final int SEEDS = Integer.getInteger("diorama.fuzz", 8);
    private static final int FRAMES = 120;

    @Test
    void aChurningWorldThatIsRolledBackAtRandomMatchesARunThatNeverWas() {
        for (int seed = 0; seed < SEEDS; seed++) {
            try (Match steady = new Match(seed, seed % 2 == 0);
                    Match rolled = new Match(seed, seed % 2 == 0)) {
                compare(steady, rolled, seed);
            }
        }
    }

    private static void compare(Match steady, Match rolled, int seed) {
        Random random = new Random(seed * 7919L);
        long[] inputs = random.longs(FRAMES).toArray();
        List<List<Long>> expected = new ArrayList<>();
        for (long input : inputs) {
            steady.play(input);
            expected.add(List.of(steady.trace, steady.world.checksum()));
        }
        Checkpoints ring = rolled.scenes.checkpoints(10);
        long[] marks = new long[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            marks[frame] = ring.take();
            if (random.nextInt(6) == 0) {
                for (int wrong = random.nextInt(8); wrong > 0; wrong--) {
                    rolled.play(random.nextLong());
                }
                // Back, and perhaps forward again.
                int latest = frame;
                for (int jumps = 1 + random.nextInt(2); jumps > 0; jumps--) {
                    int back = Math.max(0, latest - random.nextInt(5));
                    frame = ring.has(marks[back]) ? back : latest;
                    ring.restore(marks[frame]);
                }
            }
            rolled.play(inputs[frame]);
            assertWithMessage("frame %s with seed %s", frame, seed)
                    .that(List.of(rolled.trace, rolled.world.checksum()))
                    .isEqualTo(expected.get(frame));
        }
        assertThat(rolled.world.firstDifference(steady.world)).isNull();
        assertThat(rolled.bodies).hasSize(steady.bodies.size());
        assertThat(rolled.scenes.snapshots().take().toJson())
                .isEqualTo(steady.scenes.snapshots().take().toJson());
    }

    @Test
    void aBareWorldGoesBackWithHooksForTheDifferenceOnly() {
        World world = World.of(ArenaTraits.ALL);
        long stays = world.spawn(new Arena.Hull(1, "kept"), new Arena.Drift(0, 0, 5));
        long dies = world.spawn(new Arena.Hull(2, "freed"));
        List<String> heard = new ArrayList<>();
        Checkpoints ring = world.checkpoints(8);
        long mark = ring.take();
        world.destroy(dies);
        long born = world.spawn(new Arena.Hull(3, "new"));
        HullRef.of(world, stays).points(7).body("replaced");
        DriftRef.of(world, stays).age(6);
        world.setActive(stays, false);
        world.onAdd(
                Arena.Hull.class,
                entity -> heard.add("add " + world.get(entity, Arena.Hull.class) + world.hookCause()));
        world.onRemove(Arena.Hull.class, (entity, old) -> heard.add("remove " + old + world.hookCause()));
        world.onActivation(Arena.Hull.class, (entity, active) -> heard.add("active " + active));

        ring.restore(mark);
        ring.restore(mark);

        assertThat(heard)
                .containsExactly(
                        "remove Hull[points=3, body=new]RESTORED",
                        "active true",
                        "add Hull[points=2, body=null]RESTORED")
                .inOrder();
        assertThat(world.get(stays, Arena.Hull.class)).isEqualTo(new Arena.Hull(1, "replaced"));
        assertThat(world.get(stays, Arena.Drift.class).age()).isEqualTo(5);
        assertThat(world.isAlive(dies) && !world.isAlive(born)).isTrue();
    }

    @Test
    void aMarkThatHasLeftTheRingOrIsFromBeforeASceneCameIsRefused() {
        try (Match match = new Match(1, false)) {
            Checkpoints ring = match.scenes.checkpoints(2);
            long first = ring.take();
            long second = ring.take();
            long third = ring.take();
            assertThat(List.of(ring.before(third), ring.before(second)))
                    .containsExactly(second, Checkpoints.NONE)
                    .inOrder();
            match.play(1);
            long checksum = match.world.checksum();
            assertThrows(IllegalArgumentException.class, () -> ring.restore(first));
            match.world
                    .query(Arena.Hull.class)
                    .forEach(entity -> assertThrows(IllegalStateException.class, () -> ring.restore(third)));

            match.scenes.await(match.scenes.loadAdditive("hud"));

            assertThrows(IllegalArgumentException.class, () -> ring.restore(third));
            assertThat(match.world.checksum()).isEqualTo(checksum);
            long withHud = ring.take();
            match.scenes.scene("hud").sleep();
            ring.restore(withHud);
            assertThat(match.scenes.state("hud")).isEqualTo(Scene.State.ACTIVE);
            match.scenes.await(match.scenes.unload("hud"));
            assertThat(ring.has(withHud)).isFalse();
        }
    }

    @Test
    void aLoadedSaveHasTheSameChecksum(@TempDir Path folder) {
        long checksum;
        try (Match first = new Match(1, false)) {
            IntStream.range(0, 40).forEach(first::play);
            checksum = first.world.checksum();
            first.scenes.await(first.scenes.saveGames(folder).save("slot"));
        }
        try (Match second = new Match(1, false)) {
            second.scenes.await(second.scenes.saveGames(folder).load("slot"));
            assertThat(second.world.checksum()).isEqualTo(checksum);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEntityFromAnUndoneFutureSharesItsGuidWithNoLaterOne(boolean isSeeded) {
        try (SceneManager scenes = SceneManager.builder(AssetSource.of(Map.of()))
                .traits(ArenaTraits.ALL)
                .build()) {
            World world = scenes.world();
            if (isSeeded) {
                world.seedGuids(4);
            }
            Checkpoints ring = scenes.checkpoints(1);
            long mark = ring.take();
            world.destroy(world.spawn());
            world.spawn(new Arena.Spark(1));
            Snapshot future = scenes.snapshots().take();
            ring.restore(mark);

            scenes.snapshots().apply(future);
            IntStream.range(0, 9).forEach(fuse -> world.spawn(new Arena.Spark(fuse)));

            assertThat(Arrays.stream(world.query(Arena.Spark.class).toArray())
                            .mapToObj(world::guid)
                            .distinct()
                            .count())
                    .isEqualTo(10);
        }
    }

    @Test
    void aSnapshotThatNeverLeftTheProcessAppliesAsItsJsonDoes() {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<String> outcomes = new ArrayList<>();
            for (boolean throughJson : List.of(false, true)) {
                try (Match match = new Match(seed, true)) {
                    Random inputs = new Random(seed);
                    inputs.longs(15).forEach(match::play);
                    long checksum = match.world.checksum();
                    Snapshot taken = match.scenes.snapshots().take();
                    Snapshot snapshot = throughJson ? Snapshot.fromJson("copy", taken.toJson()) : taken;
                    for (int again = 0; again < 2; again++) {
                        inputs.longs(8).forEach(match::play);
                        match.scenes.snapshots().apply(snapshot);
                        assertThat(match.world.checksum()).isEqualTo(checksum);
                        assertThat(match.bodies)
                                .hasSize(match.world
                                        .query(Filter.all(Arena.Hull.class).includingInactive())
                                        .count());
                    }
                    outcomes.add(GameFolder.text(match.scenes));
                }
            }
            assertThat(outcomes.get(0)).isEqualTo(outcomes.get(1));
        }
    }

    @Test
    void theFirstDifferenceNamesItsEntityAndField() {
        try (Match ours = new Match(1, false);
                Match theirs = new Match(1, false)) {
            HullRef.of(theirs.world, theirs.world.findByGuid("rock7")).points(1);
            theirs.world.destroy(theirs.world.findByGuid("rock30"));
            byte[] sent = theirs.scenes.snapshots().take().toJson();
            SceneManager scenes = ours.scenes;

            // docs:begin checkpoints-difference
            Difference found =
                    scenes.snapshots().firstDifference(scenes.snapshots().take(), Snapshot.fromJson("peer", sent));
            // docs:end checkpoints-difference

            assertThat(found.toString()).isEqualTo("Hull.points of rock7 is 9 in one state and 1 in the other");
            assertThat(ours.world.checksum()).isNotEqualTo(theirs.world.checksum());
        }
    }
}
