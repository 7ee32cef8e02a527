package dev.diorama.rollback;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.asset.AssetSource;
import dev.diorama.core.Transient;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.Snapshot;
import dev.diorama.world.Checkpoints;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BranchesTest {
    private static void spawnSparks(World world, int count) {
        for (int made = 0; made < count; made++) {
            world.spawn(new Arena.Spark(9));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGuessThatWasUndoneLeavesNoTraceInTheNextScene(boolean isAdditive) {
        try (Match steady = new Match(1, true);
                Match rolled = new Match(1, true)) {
            Checkpoints ring = rolled.scenes.checkpoints(4);
            long mark = ring.take();
            spawnSparks(rolled.world, 5000);
            ring.restore(mark);
            for (Match match : List.of(steady, rolled)) {
                match.scenes.await(isAdditive ? match.scenes.loadAdditive("hud") : match.scenes.load("arena"));
            }
            mark = ring.take();
            spawnSparks(rolled.world, 5000);
            ring.restore(mark);
            for (int frame = 0; frame < 30; frame++) {
                steady.play(frame);
                rolled.play(frame);
                assertThat(rolled.trace).isEqualTo(steady.trace);
            }
            assertThat(rolled.world.checksum()).isEqualTo(steady.world.checksum());
        }
    }

    @Test
    void aMarkFromBeforeASceneWasAskedToGoIsRefused() {
        try (Match match = new Match(1, false)) {
            match.scenes.await(match.scenes.loadAdditive("hud"));
            Checkpoints ring = match.scenes.checkpoints(4);
            long mark = ring.take();
            var unused = match.scenes.unload("hud");

            assertThat(ring.has(mark)).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void entitiesOfTwoFuturesThatShareAHandleShareNoBody(boolean inAnotherRing) {
        try (Match match = new Match(1, true)) {
            World world = match.world;
            Object rocksBody =
                    world.get(world.findByGuid("rock1"), Arena.Hull.class).body();
            Checkpoints ring = world.checkpoints(4);
            Checkpoints other = inAnotherRing ? world.checkpoints(1) : ring;
            long fork = ring.take();
            long crate = world.spawn(new Arena.Hull(1, null));
            long withCrate = other.take();
            ring.restore(fork);
            long rocket = world.spawn(new Arena.Hull(2, null));
            Object rocketsBody = world.get(rocket, Arena.Hull.class).body();

            other.restore(withCrate);

            assertThat(rocket).isEqualTo(crate);
            assertThat(match.bodies).doesNotContain(rocketsBody);
            assertThat(match.bodies).contains(world.get(crate, Arena.Hull.class).body());
            assertThat(world.get(world.findByGuid("rock1"), Arena.Hull.class).body())
                    .isSameInstanceAs(rocksBody);
        }
    }

    @Test
    void workThatARemoveHookDefersInARestoreIsDone() {
        try (Match match = new Match(1, false)) {
            List<Integer> freed = new ArrayList<>();
            match.world.onRemove(Arena.Spark.class, (entity, old) -> match.world.defer(() -> freed.add(old.fuse())));
            Checkpoints ring = match.world.checkpoints(1);
            long mark = ring.take();
            spawnSparks(match.world, 1);
            ring.restore(mark);
            match.play(0);

            assertThat(freed).contains(9);
        }
    }

    @Test
    void aReplayThatAppliesASnapshotMintsTheSameGuidsWithoutASeed() {
        try (SceneManager scenes = SceneManager.builder(AssetSource.of(Map.of()))
                .traits(ArenaTraits.ALL)
                .build()) {
            Checkpoints ring = scenes.checkpoints(1);
            long mark = ring.take();
            Set<String> guids = new HashSet<>();
            for (int run = 0; run < 3; run++) {
                scenes.snapshots().apply(scenes.snapshots().take());
                guids.add(scenes.world().guid(scenes.world().spawn(new Arena.Spark(1))));
                ring.restore(mark);
            }
            assertThat(guids).hasSize(1);
        }
    }

    @Test
    void theChecksumOutlivesAnApplyAndASave(@TempDir Path folder) {
        try (Match match = new Match(1, false)) {
            World world = match.world;
            world.set(world.findByGuid("rock1"), new Arena.Hunter(world.spawn(new Transient()), Set.of()));
            long ship = match.scenes.await(match.scenes.prefabs().load("ship")).instantiate();
            match.scenes.graph().setParent(match.scenes.prefabs().member(ship, 2), World.NONE);
            world.destroy(ship);
            long checksum = world.checksum();

            match.scenes.snapshots().apply(match.scenes.snapshots().take());
            assertThat(world.checksum()).isEqualTo(checksum);
            match.scenes.await(match.scenes.saveGames(folder).save("one"));
            try (Match later = new Match(1, false)) {
                later.scenes.await(later.scenes.saveGames(folder).load("one"));
                assertThat(later.world.firstDifference(world)).isNull();
            }
            match.scenes.await(match.scenes.saveGames(folder).load("one"));
            assertThat(world.checksum()).isEqualTo(checksum);
        }
    }

    @Test
    void anAppliedReferenceWaitsForANamedTransientThatIsGone() {
        try (Match match = new Match(1, false)) {
            World world = match.world;
            long rock = world.findByGuid("rock1");
            long beacon = world.spawn(new Transient());
            world.setGuid(beacon, "beacon");
            world.set(rock, new Arena.Hunter(beacon, Set.of()));
            Snapshot snapshot = match.scenes.snapshots().take();
            world.destroy(beacon);

            match.scenes.snapshots().apply(snapshot);

            assertThat(world.isWaiting(world.get(rock, Arena.Hunter.class).preyId()))
                    .isTrue();
        }
    }

    @Test
    void peersThatStartAgainFromOneSnapshotAgree() {
        try (Match host = new Match(1, false);
                Match one = new Match(1, false);
                Match other = new Match(1, false)) {
            new Random(1).longs(20).forEach(host::play);
            byte[] sent = host.scenes.snapshots().take().toJson();
            for (Match peer : List.of(one, other)) {
                peer.scenes.await(peer.scenes.snapshots().load(Snapshot.fromJson("host", sent)));
                new Random(2).longs(20).forEach(peer::play);
            }
            assertThat(one.world.checksum()).isEqualTo(other.world.checksum());
        }
    }
}
