package dev.diorama.generated;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.annotations.Trait;
import dev.diorama.core.Transform;
import dev.diorama.core.TransformRef;
import dev.diorama.core.TransformView;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.world.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

class EachTest {
    @Trait
    record Drift(float x) {}

    @Trait
    record Anchored() {}

    @Trait
    record Heat(int degrees) {}

    static final class Motion {
        // docs:begin trait-each
        @Each(without = Anchored.class)
        static void move(TransformRef transform, DriftView drift, float dt) {
            transform.x(transform.x() + drift.x() * dt);
        }
        // docs:end trait-each

        @Each(without = Anchored.class, parallel = true)
        static void moveAtOnce(TransformRef transform, DriftView drift, float dt) {
            move(transform, drift, dt);
        }

        @Each
        static void burn(World world, @Self long entity, HeatRef heat) {
            if (heat.degrees(heat.degrees() + 1).degrees() > 10) {
                world.destroy(entity);
            }
        }

        @Each(with = Heat.class)
        static void visit(@Self long entity, LongConsumer action) {
            action.accept(entity);
        }

        @Each(optional = Heat.class)
        static void measure(@Self long entity, HeatView heat, DriftView drift, Map<Long, Integer> into) {
            into.put(entity, heat == null ? -1 : heat.degrees());
        }

        @Each(optional = Heat.class)
        static void warmWhatMoves(DriftView drift, HeatRef heat, World world) {
            if (heat != null) {
                heat.degrees(100);
            }
        }

        @Each(
                any = {Heat.class, Drift.class},
                includeInactive = true)
        static void either(@Self long entity, List<Long> into) {
            into.add(entity);
        }

        @Each(with = Heat.class)
        static void locate(WorldPose pose, List<Float> into) {
            into.add(pose.x());
        }

        @Each(changed = Transform.class)
        static void moved(@Self long entity, TransformView transform, List<Long> into) {
            into.add(entity);
        }

        @Each(added = Heat.class)
        static void lit(@Self long entity, List<Long> into) {
            into.add(entity);
        }

        @Each(removed = Heat.class)
        static void doused(@Self long entity, List<Long> into) {
            into.add(entity);
        }

        @Each
        static <C extends Collection<? super Integer>> void collect(HeatView heat, C into, int... offsets)
                throws IOException {
            if (heat.degrees() < 0) {
                throw new IOException("below zero");
            }
            for (int offset : offsets) {
                into.add(heat.degrees() + offset);
            }
        }
    }

    static final class Tally<T> {
        final List<T> seen = new ArrayList<>();

        @Each
        void note(HeatView row, T world, String chunk) {
            if (row.degrees() == chunk.length()) {
                seen.add(world);
            }
        }
    }

    private final World world = Fixtures.newWorld();

    @Test
    void plainAndParallelLoopsVisitEachMatchOnceAcrossFullAndSparsePages() {
        Random random = new Random(1);
        Map<Long, Float> expected = new HashMap<>();
        for (int index = 0; index < 5000; index++) {
            long entity = world.spawn(Transform.at(index, 0, 0), new Drift(2));
            boolean anchored = index / 700 % 2 == 1 && random.nextBoolean();
            if (anchored) {
                world.add(entity, Anchored.class);
            }
            expected.put(entity, anchored ? index : index + 7f);
        }

        MotionLoops.move(world, 0.5f);
        MotionLoops.moveAtOnce(world, 3);

        expected.forEach(
                (entity, x) -> assertThat(TransformView.of(world, entity).x()).isEqualTo(x));
    }

    @Test
    void aLoopThatTakesTheWorldMayDestroy() {
        long cool = world.spawn(new Heat(0));
        long hot = world.spawn(new Heat(10));

        MotionLoops.burn(world);

        assertThat(world.isAlive(hot)).isFalse();
        assertThat(world.get(cool, Heat.class)).isEqualTo(new Heat(1));
    }

    @Test
    void aLoopWithoutTheWorldRefusesToDestroyAndLeavesTheWorldUsable() {
        long entity = world.spawn(new Heat(0));

        var refusal = assertThrows(IllegalStateException.class, () -> MotionLoops.visit(world, world::destroy));

        assertThat(refusal).hasMessageThat().contains("Motion.visit");
        assertThat(world.destroy(entity)).isTrue();
    }

    @Test
    void anOptionalTraitIsNullWhereItIsAbsent() {
        long before = world.spawn(new Drift(1));
        long warm = world.spawn(new Drift(1), new Heat(30));
        long after = world.spawn(new Drift(1));
        Map<Long, Integer> seen = new HashMap<>();

        MotionLoops.measure(world, seen);
        assertThat(seen).containsExactly(before, -1, warm, 30, after, -1);

        MotionLoops.warmWhatMoves(world);
        MotionLoops.measure(world, seen);
        assertThat(seen).containsExactly(before, -1, warm, 100, after, -1);
    }

    @Test
    void anyMatchesEitherTraitAndInactiveEntitiesAreVisitedOnlyOnRequest() {
        long asleep = world.spawn(new Heat(1));
        long drifting = world.spawn(new Drift(1));
        world.spawn(new Anchored());
        world.setActive(asleep, false);
        List<Long> all = new ArrayList<>();
        List<Long> active = new ArrayList<>();

        MotionLoops.either(world, all);
        MotionLoops.visit(world, active::add);

        assertThat(all).containsExactly(asleep, drifting);
        assertThat(active).isEmpty();
    }

    @Test
    void writesThroughALoopOrARefCountAsChanges() {
        long drifting = world.spawn(Transform.at(0, 0, 0), new Drift(1));
        long nudged = world.spawn(Transform.at(0, 0, 0));
        long read = world.spawn(Transform.at(5, 0, 0));
        MotionLoops.moved(world, new ArrayList<>());
        List<Long> moved = new ArrayList<>();

        MotionLoops.move(world, 1);
        TransformRef.of(world, nudged).y(TransformRef.of(world, read).x());
        MotionLoops.moved(world, moved);

        assertThat(moved).containsExactly(drifting, nudged);
    }

    @Test
    void theWorldPoseIsCurrentAndRequiresATransform() {
        long parent = world.spawn(Transform.at(10, 0, 0));
        world.spawnChild(parent, Transform.at(1, 0, 0), new Heat(0));
        world.spawn(new Heat(0));
        List<Float> seen = new ArrayList<>();

        MotionLoops.locate(world, seen);
        TransformRef.of(world, parent).x(20);
        MotionLoops.locate(world, seen);

        assertThat(seen).containsExactly(11f, 21f).inOrder();
    }

    @Test
    void additionsAndRemovalsAreSeenOnce() {
        long old = world.spawn(new Heat(1));
        MotionLoops.lit(world, new ArrayList<>());
        MotionLoops.doused(world, new ArrayList<>());
        long young = world.spawn(new Heat(1));
        world.remove(old, Heat.class);
        List<Long> lit = new ArrayList<>();
        List<Long> doused = new ArrayList<>();

        for (int frame = 0; frame < 2; frame++) {
            MotionLoops.lit(world, lit);
            MotionLoops.doused(world, doused);
        }

        assertThat(lit).containsExactly(young);
        assertThat(doused).containsExactly(old);
    }

    @Test
    void typeParametersVarargsAndCheckedExceptionsPassThrough() throws IOException {
        world.spawn(new Heat(5));
        List<Number> into = new ArrayList<>();

        MotionLoops.collect(world, into, 1, 2);
        assertThat(into).containsExactly(6, 7);

        long frozen = world.spawn(new Heat(-1));
        assertThrows(IOException.class, () -> MotionLoops.collect(world, into));
        assertThat(world.destroy(frozen)).isTrue();
    }

    @Test
    void anInstanceMethodsLoopTakesTheInstanceWhateverItsParametersAreCalled() {
        world.spawn(new Heat(3));
        world.spawn(new Heat(4));
        Tally<String> tally = new Tally<>();

        TallyLoops.note(world, tally, "found", "abc");

        assertThat(tally.seen).containsExactly("found");
    }
}
