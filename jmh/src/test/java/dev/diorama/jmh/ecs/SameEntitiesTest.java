package dev.diorama.jmh.ecs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every library is held to results that are worked out here, or by bare arrays. */
class SameEntitiesTest {
    private static final int ENTITIES = 3000;

    private static Iterate iterated(EcsLibrary library, Crowd crowd) {
        Iterate benchmark = new Iterate();
        benchmark.entities = ENTITIES;
        benchmark.library = library;
        benchmark.crowd = crowd;
        benchmark.ecs = crowd.in(library, ENTITIES);
        benchmark.move();
        return benchmark;
    }

    private static List<Integer> movedAsBareArrays(Ecs ecs) {
        BareArrays arrays = new BareArrays();
        arrays.entities = ENTITIES;
        arrays.populate();
        arrays.move();
        List<Integer> moved = new ArrayList<>();
        for (int id = 0; id < ENTITIES; id++) {
            float[] expected = {(float) id, id + 1f, id + 2f};
            if (ecs.x(id) != expected[0]) {
                moved.add(id);
                expected = new float[] {arrays.positions[0][id], arrays.positions[1][id], arrays.positions[2][id]};
            }
            assertWithMessage("entity %s", id).that(ecs.position(id)).isEqualTo(expected);
        }
        return moved;
    }

    @ParameterizedTest
    @EnumSource
    void iteratingMovesEveryEntityAsBareArraysDo(EcsLibrary library) {
        assertThat(movedAsBareArrays(iterated(library, Crowd.DENSE).ecs)).hasSize(ENTITIES);
    }

    @ParameterizedTest
    @EnumSource
    void theSameHalfMovesAfterChurn(EcsLibrary library) {
        List<Integer> moved = movedAsBareArrays(iterated(library, Crowd.CHURNED).ecs);
        assertThat(moved).isEqualTo(movedAsBareArrays(iterated(EcsLibrary.DIORAMA, Crowd.CHURNED).ecs));
        assertThat(moved.size()).isWithin(ENTITIES / 20).of(ENTITIES / 2);
    }

    @ParameterizedTest
    @EnumSource
    void theSameHundredthMovesInASparseCrowd(EcsLibrary library) {
        List<Integer> moved = movedAsBareArrays(iterated(library, Crowd.SPARSE).ecs);
        assertThat(moved).isEqualTo(movedAsBareArrays(iterated(EcsLibrary.DIORAMA, Crowd.SPARSE).ecs));
        assertThat(moved).hasSize(ENTITIES / 100);
        assertThat(movedAsBareArrays(iterated(library, Crowd.SCATTERED).ecs)).isEqualTo(moved);
    }

    @ParameterizedTest
    @EnumSource
    void spawnedEntitiesAreWholeAndDestroyedOnesAreGone(EcsLibrary library) {
        SpawnDestroy benchmark = new SpawnDestroy();
        benchmark.entities = ENTITIES;
        benchmark.library = library;
        benchmark.create();
        benchmark.cycle();
        assertThat(benchmark.ecs.moving()).isEqualTo(0);
        benchmark.spawn();
        assertThat(benchmark.ecs.moving()).isEqualTo(ENTITIES);
        benchmark.ecs.move(Iterate.DT);
        assertThat(movedAsBareArrays(benchmark.ecs)).hasSize(ENTITIES);
    }

    @ParameterizedTest
    @EnumSource
    void readsAndAddedTraitsReachTheRightEntities(EcsLibrary library) {
        RandomAccess benchmark = new RandomAccess();
        benchmark.entities = ENTITIES;
        benchmark.library = library;
        benchmark.populate();
        assertThat(benchmark.get())
                .isEqualTo(IntStream.range(0, ENTITIES)
                        .map(id -> Float.floatToRawIntBits((float) id))
                        .sum());
        benchmark.addRemove();
        assertThat(benchmark.ecs.moving()).isEqualTo(0);
        benchmark.add();
        benchmark.ecs.move(Iterate.DT);
        assertThat(movedAsBareArrays(benchmark.ecs)).hasSize(ENTITIES);
    }
}
