package dev.diorama.jmh.action;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.jmh.ecs.EcsLibrary;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SameGameTest {
    private static Arena after(int frames, EcsLibrary library) throws IOException {
        GameFrame game = new GameFrame();
        game.entities = 500;
        game.library = library;
        game.start();
        for (int at = 0; at < frames; at++) {
            game.frame();
        }
        return game.arena;
    }

    private static List<Integer> counts(Arena arena) {
        return List.of(arena.shots, arena.hits, arena.score, arena.effectsAlive, arena.bulletsAlive, arena.drawn);
    }

    private static double mean(Arena arena, int value, DoubleUnaryOperator of) {
        return IntStream.range(0, arena.drawn / 4)
                .mapToDouble(at -> of.applyAsDouble(arena.drawList[4 * at + value]))
                .average()
                .orElseThrow();
    }

    @Test
    void bothLibrariesPlayTheSameGameAndDrawTheSamePicture() throws IOException {
        Arena ours = after(600, EcsLibrary.DIORAMA);
        Arena theirs = after(600, EcsLibrary.ARTEMIS);

        assertThat(counts(ours)).isEqualTo(counts(theirs));
        assertThat(counts(ours)).doesNotContain(0);
        for (int value = 0; value < 4; value++) {
            DoubleUnaryOperator of = value == 2 ? Math::sin : number -> number;
            assertThat(mean(ours, value, of)).isWithin(1e-3).of(mean(theirs, value, of));
        }
    }
}
