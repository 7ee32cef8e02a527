package dev.diorama.world;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import dev.diorama.core.CoreTraits;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.Snapshot;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.ChildJvm;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.PlayTraits;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.SpeedRef;
import dev.diorama.testgame.Stunned;
import dev.diorama.trait.TraitRegistry;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Memory follows the entities, and giving it back never shows. */
class MemoryTest {
    private static final int MEGABYTE = 1 << 20;

    private static World newWorld() {
        return new World(TraitRegistry.of(CoreTraits.ALL, PlayTraits.ALL));
    }

    private static long heap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static long allocated() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    /** Measures in a JVM of its own, where nothing else comes and goes. */
    public static void main(String[] args) {
        World world = newWorld();
        long[] entities = new long[200_000];
        // Also has the assertions set themselves up before anything is measured.
        assertThat(heap()).isGreaterThan(0L);
        long empty = heap();
        Arrays.setAll(entities, at -> world.spawn(new Health(1)));
        long full = heap();
        Arrays.stream(entities).forEach(entity -> world.set(entity, new Speed(1, 1)));
        Arrays.stream(entities).forEach(entity -> world.set(entity, new Aim(entity, 1)));
        assertThat(heap() - full).isGreaterThan(3L * MEGABYTE);
        Arrays.stream(entities).forEach(entity -> world.remove(entity, Speed.class));
        Arrays.stream(entities).forEach(entity -> world.remove(entity, Aim.class));
        assertThat(world.query(Speed.class).count()).isEqualTo(0);
        assertThat(heap() - full).isLessThan(MEGABYTE / 4L);
        Arrays.stream(entities).forEach(world::destroy);
        assertThat(heap() - empty).isLessThan((full - empty) / 3);
        assertThat(world.size()).isEqualTo(0);

        long emptied = heap();
        Record[] kinds = {new Health(1), new Speed(1, 1), new Aim(0, 1), new Stunned()};
        for (int kind = 0; kind < 256; kind++) {
            Record[] traits = {kinds[kind & 3], kinds[kind >> 2 & 3], kinds[kind >> 4 & 3], kinds[kind >> 6]};
            Arrays.stream(IntStream.range(0, 600)
                            .mapToLong(at -> world.spawn(traits))
                            .toArray())
                    .forEach(world::destroy);
        }
        assertThat(heap() - emptied).isLessThan((long) MEGABYTE);
        assertThat(world.size()).isEqualTo(0);

        GameFolder game = new GameFolder(Path.of(args[0]));
        game.scene("town");
        for (int cell = 0; cell < 200; cell++) {
            String name = "cell" + cell;
            game.scene(
                    name,
                    IntStream.range(0, 20)
                            .mapToObj(at -> GameFolder.entity(name + "-" + at, "'Transform':{},'Health':{}"))
                            .toArray(String[]::new));
        }
        SceneManager scenes = game.load("town");
        scenes.await(scenes.loadAdditive("cell0"));
        long before = heap();
        IntStream.range(1, 200).forEach(cell -> scenes.await(scenes.loadAdditive("cell" + cell)));
        long cells = heap();
        Snapshot snapshot = scenes.snapshots().take();
        assertThat(cells - before).isLessThan(6L * MEGABYTE);
        assertThat(heap() - cells).isLessThan(4L * MEGABYTE);
        assertThat(scenes.snapshots().deserialize(snapshot)).hasSize(4000);
    }

    @Test
    void emptyColumnsAndPagesGoAndSmallScenesCostLittle(@TempDir Path folder) throws Exception {
        // A thread that allocates just after a collection would otherwise count as a whole buffer of megabytes.
        List<String> options = List.of("-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-XX:-UseTLAB");
        assertThat(ChildJvm.run(options, MemoryTest.class, folder.toString())).isEmpty();
    }

    /** Fills and empties pages and columns, and gives every handle that it was given. */
    private static long[] churn(World world, Query loop, long[] entities, Runnable between) {
        Health health = new Health(1);
        Record[] traits = {health};
        Speed speed = new Speed(1, 1);
        for (int at = 0; at < entities.length; at++) {
            entities[at] = world.spawn(traits);
            world.set(entities[at], speed);
        }
        for (long entity : entities) {
            world.remove(entity, Speed.class);
        }
        if (loop.count() != entities.length) {
            throw new AssertionError(loop.count() + " entities match");
        }
        between.run();
        for (long entity : entities) {
            world.destroy(entity);
        }
        between.run();
        return entities;
    }

    @Test
    void churnAllocatesNothing() {
        World world = newWorld();
        Query loop = world.query(Health.class);
        long[] entities = new long[20_000];
        long least = Long.MAX_VALUE;
        // The least, since a collection in between takes what was given back.
        for (int round = 0; round < 8; round++) {
            long before = allocated();
            churn(world, loop, entities, () -> {});
            least = Math.min(least, allocated() - before);
        }

        assertThat(least).isLessThan(1000L);
    }

    @Test
    void handlesDoNotDependOnWhenTheCollectorRuns() {
        World collected = newWorld();
        World untouched = newWorld();
        Query inCollected = collected.query(Health.class);
        Query inUntouched = untouched.query(Health.class);
        Set<Long> given = new HashSet<>();
        for (int size : new int[] {5000, 7000, 3000}) {
            long[] handles = churn(collected, inCollected, new long[size], System::gc);

            assertThat(handles).isEqualTo(churn(untouched, inUntouched, new long[size], () -> {}));
            assertThat(Arrays.stream(handles).allMatch(given::add)).isTrue();
        }
    }

    @Test
    void aRemovalIsStillSeenAfterItsColumnsHaveGone() {
        World world = newWorld();
        long entity = world.spawn(new Health(1), new Speed(1, 1));
        Query lost = world.query(Filter.all().removed(Speed.class));
        Query without = world.query(Filter.all(Health.class).none(Speed.class));
        SpeedRef kept = SpeedRef.of(world, entity);
        world.remove(entity, Speed.class);

        assertThat(without.count()).isEqualTo(1);
        assertThrows(IllegalStateException.class, kept::x);
        assertThat(lost.toArray()).asList().containsExactly(entity);
        assertThat(lost.count()).isEqualTo(0);
        IntStream.range(0, 100).forEach(at -> world.spawn());
        world.set(entity, new Speed(2, 2));
        assertThat(without.count()).isEqualTo(0);
        assertThat(kept.x()).isEqualTo(2f);
    }
}
