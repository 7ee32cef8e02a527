package dev.diorama.internal.storage;

import dev.diorama.spi.TraitType;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which traits require which, by index. */
public final class Requirements {
    private final List<TraitType<?>> types;
    private final int[][] direct;
    private final int[] @Nullable [] dependents;
    private final int[] @Nullable [] foundations;

    Requirements(TraitRegistry registry) {
        types = registry.types();
        direct = new int[types.size()][];
        foundations = new int[types.size()][];
        dependents = new int[types.size()][];
        Arrays.setAll(
                direct,
                trait -> types.get(trait).requires().stream()
                        .mapToInt(registry::indexOf)
                        .toArray());
    }

    /** The traits that one declares. Not a copy. */
    public int[] of(int trait) {
        return direct[trait];
    }

    /** The traits that one requires, directly or not, less those that require it in turn. Not a copy. */
    public int[] foundations(int trait) {
        int[] found = foundations[trait];
        if (found == null) {
            found = allOf(trait).stream()
                    .filter(other -> !allOf(other).get(trait))
                    .toArray();
            foundations[trait] = found;
        }
        return found;
    }

    private BitSet allOf(int trait) {
        BitSet found = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(List.of(trait));
        while (!open.isEmpty()) {
            for (int other : direct[open.pop()]) {
                if (!found.get(other)) {
                    found.set(other);
                    open.push(other);
                }
            }
        }
        return found;
    }

    /** Refuses to remove a trait from a row that has another which requires it. */
    void requireUnneeded(Page page, int trait, int row) {
        for (int other : dependents(trait)) {
            if (page.has(other, row)) {
                throw new IllegalStateException(types.get(other) + " requires " + types.get(trait) + ". Remove "
                        + types.get(other) + " first.");
            }
        }
    }

    /** The traits that declare one, less those that it declares in turn. Not a copy. */
    int[] dependents(int trait) {
        int[] found = dependents[trait];
        if (found == null) {
            // Traits that require each other could otherwise never be removed.
            found = IntStream.range(0, direct.length)
                    .filter(other -> requires(other, trait) && !requires(trait, other))
                    .toArray();
            dependents[trait] = found;
        }
        return found;
    }

    private boolean requires(int trait, int other) {
        for (int needed : direct[trait]) {
            if (needed == other) {
                return true;
            }
        }
        return false;
    }
}
