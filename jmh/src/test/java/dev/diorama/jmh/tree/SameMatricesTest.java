package dev.diorama.jmh.tree;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SameMatricesTest {
    private static final int NODES = 2000;

    enum Work {
        ROOTS(Propagate::roots),
        ALL(Propagate::all),
        SPARSE(Propagate::sparse),
        CHURN(Propagate::churn);

        @SuppressWarnings("ImmutableEnumChecker") // Each is a method reference.
        final Consumer<Propagate> frame;

        Work(Consumer<Propagate> frame) {
            this.frame = frame;
        }
    }

    private static float[] matrices(TreeLibrary library, Work work, int frames) {
        Propagate benchmark = new Propagate();
        benchmark.entities = NODES;
        benchmark.library = library;
        benchmark.plant();
        for (int frame = 0; frame < frames; frame++) {
            work.frame.accept(benchmark);
        }
        float[] all = new float[16 * NODES];
        for (int id = 0; id < NODES; id++) {
            System.arraycopy(benchmark.tree.worldMatrix(id), 0, all, 16 * id, 16);
        }
        return all;
    }

    private static double largestDifference(float[] left, float[] right) {
        return IntStream.range(0, left.length)
                .mapToDouble(at -> Math.abs(left[at] - right[at]))
                .max()
                .orElseThrow();
    }

    @ParameterizedTest
    @EnumSource
    void everySceneGraphEndsWithTheSameMatrices(Work work) {
        float[] ours = matrices(TreeLibrary.DIORAMA, work, 5);
        assertThat(largestDifference(ours, matrices(TreeLibrary.DIORAMA, work, 4)))
                .isGreaterThan(0.009);
        assertThat(matrices(TreeLibrary.DIORAMA_TWO_THREADS, work, 5)).isEqualTo(ours);
        for (TreeLibrary peer : List.of(TreeLibrary.JOML, TreeLibrary.LIBGDX, TreeLibrary.JME3)) {
            assertWithMessage("%s", peer)
                    .that(largestDifference(ours, matrices(peer, work, 5)))
                    .isLessThan(0.001);
        }
    }
}
