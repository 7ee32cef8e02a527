package dev.diorama.internal.storage;

import dev.diorama.internal.storage.sets.Bits;
import org.jspecify.annotations.Nullable;

/** One bit for each trait of each row of a page. A trait's bits are made when the first of them is set. */
public final class TraitBits {
    private final long[] @Nullable [] byTrait;

    private TraitBits(int traits) {
        byTrait = new long[traits][];
    }

    static boolean get(@Nullable TraitBits bits, int trait, int row) {
        long[] rows = bits == null ? null : bits.byTrait[trait];
        return rows != null && Bits.get(rows, row);
    }

    /** Gives the bits to keep, which are made if they are needed. */
    static TraitBits put(@Nullable TraitBits bits, int traits, int trait, int row, boolean value) {
        TraitBits result = bits == null ? new TraitBits(traits) : bits;
        if (result.byTrait[trait] == null) {
            result.byTrait[trait] = Bits.create();
        }
        Bits.put(result.byTrait[trait], row, value);
        return result;
    }

    /** Null if none was ever set. */
    public long @Nullable [] of(int trait) {
        return byTrait[trait];
    }

    /** Gives bits like some others, in the room of {@code spare} if there is one. */
    static @Nullable TraitBits copy(@Nullable TraitBits bits, @Nullable TraitBits spare) {
        if (bits == null) {
            return null;
        }
        TraitBits copy = spare == null ? new TraitBits(bits.byTrait.length) : spare;
        for (int trait = 0; trait < bits.byTrait.length; trait++) {
            long[] rows = bits.byTrait[trait];
            if (rows == null || copy.byTrait[trait] == null) {
                copy.byTrait[trait] = rows == null ? null : rows.clone();
            } else {
                System.arraycopy(rows, 0, copy.byTrait[trait], 0, rows.length);
            }
        }
        return copy;
    }
}
