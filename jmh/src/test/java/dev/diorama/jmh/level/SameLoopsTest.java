package dev.diorama.jmh.level;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.diorama.jmh.ecs.EcsLibrary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every library is held to results that are worked out here. */
class SameLoopsTest {
    private static final List<Thing> THINGS = Thing.level(3000);

    private static LevelLoops loops(EcsLibrary library) throws IOException {
        LevelLoops loops = new LevelLoops();
        loops.entities = THINGS.size();
        loops.library = library;
        loops.load();
        return loops;
    }

    @ParameterizedTest
    @EnumSource(names = {"DIORAMA", "ARTEMIS", "DOMINION", "FLEKS"})
    void eachLoopDoesItsWork(EcsLibrary library) throws IOException {
        LevelLoops loops = loops(library);
        assertThat(loops.pose())
                .isEqualTo(THINGS.stream()
                        .filter(Thing::moves)
                        .mapToInt(thing -> Float.floatToRawIntBits(thing.x()) + Float.floatToRawIntBits(thing.y()))
                        .sum());

        loops.lookup();
        loops.level.move(1);
        loops.level.moveByLookup(2);
        List<float[]> places = new ArrayList<>();
        for (int at = 0; at < THINGS.size(); at++) {
            Thing thing = THINGS.get(at);
            float speed = thing.kind() == Thing.Kind.ENEMY
                    ? (THINGS.get(thing.target()).y() - thing.y()) * Thing.SPEED
                    : thing.moves() ? 2 : 0;
            if (thing.isPlaced()) {
                assertThat(loops.level.position(at)[1]).isEqualTo(thing.y() + speed + speed * 2);
            }
        }

        loops.sorted();
        assertThat(loops.sorted()).isEqualTo(THINGS.size() * 3 / 4);
        IntStream.range(0, THINGS.size())
                .filter(at -> THINGS.get(at).isPlaced())
                .forEach(at -> places.add(loops.level.position(at)));
        places.sort(Comparator.comparingDouble(place -> place[1]));
        for (int at = 0; at < places.size(); at++) {
            float x = loops.drawn[at];
            float y = places.get(at)[1];
            assertWithMessage("place %s in the order", at)
                    .that(places.stream().anyMatch(place -> place[0] == x && place[1] == y))
                    .isTrue();
        }

        int[] burnt = IntStream.range(0, 2 * Thing.LONGEST_FUSE)
                .map(frame -> loops.world())
                .toArray();
        for (int frame = 0; frame < burnt.length; frame++) {
            int fuse = frame % Thing.LONGEST_FUSE + 1;
            assertThat(burnt[frame])
                    .isEqualTo(THINGS.stream()
                            .filter(thing -> thing.burns() && thing.fuse() == fuse)
                            .count());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DIORAMA", "ARTEMIS", "FLEKS"})
    void bothHooksRunForEveryEntity(EcsLibrary library) throws IOException {
        LevelLoops loops = loops(library);
        loops.setRemove();
        assertThat(loops.setRemove()).isEqualTo(4 * THINGS.size());
    }
}
