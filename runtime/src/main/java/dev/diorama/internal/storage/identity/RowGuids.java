package dev.diorama.internal.storage.identity;

import dev.diorama.internal.storage.sets.Bits;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The guids that the rows of a page were given, as opposed to those minted from their handles. */
public final class RowGuids {
    public final long[] given;

    private final long[] halves;
    private @Nullable String @Nullable [] texts;

    public RowGuids(int capacity) {
        given = Bits.create();
        halves = new long[2 * capacity];
    }

    /** A copy with another number of rows. */
    public RowGuids(RowGuids original, int capacity) {
        given = original.given.clone();
        Arrays.fill(given, capacity >>> 6, given.length, 0);
        halves = Arrays.copyOf(original.halves, 2 * capacity);
        texts = original.texts == null ? null : Arrays.copyOf(original.texts, capacity);
    }

    public @Nullable Guid of(int row) {
        return Bits.get(given, row) ? new Guid(halves[2 * row], halves[2 * row + 1], text(row)) : null;
    }

    boolean is(int row, Guid guid) {
        return Bits.get(given, row)
                && halves[2 * row] == guid.high()
                && halves[2 * row + 1] == guid.low()
                && Objects.equals(text(row), guid.text());
    }

    private @Nullable String text(int row) {
        return texts == null ? null : texts[row];
    }

    public void set(int row, @Nullable Guid guid) {
        Bits.put(given, row, guid != null);
        if (guid != null) {
            halves[2 * row] = guid.high();
            halves[2 * row + 1] = guid.low();
            if (texts == null && guid.text() != null) {
                texts = new String[halves.length / 2];
            }
        }
        if (texts != null) {
            texts[row] = guid == null ? null : guid.text();
        }
    }
}
