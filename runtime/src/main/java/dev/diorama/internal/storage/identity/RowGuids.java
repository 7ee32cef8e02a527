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

    /** Takes another's guids. Rows that either lacks room for have none. */
    public void copyFrom(RowGuids other) {
        int rows = Math.min(halves.length, other.halves.length) / 2;
        System.arraycopy(other.given, 0, given, 0, given.length);
        System.arraycopy(other.halves, 0, halves, 0, 2 * rows);
        if (other.texts != null) {
            texts = texts == null ? new String[halves.length / 2] : texts;
            System.arraycopy(other.texts, 0, texts, 0, rows);
        } else {
            texts = null;
        }
    }

    /** Gives the first rows a stretch of guids. */
    void setAll(long[] allHalves, @Nullable String[] allTexts, int first, int count) {
        System.arraycopy(allHalves, 2 * first, halves, 0, 2 * count);
        for (int row = 0; row < count; row++) {
            Bits.set(given, row);
            if (allTexts[first + row] != null) {
                set(row, new Guid(0, 0, allTexts[first + row]));
            }
        }
    }

    /** Of some rows of one word, those for which two pages have different guids, or one has none. */
    public static long differing(@Nullable RowGuids one, @Nullable RowGuids other, int word, long rows) {
        long inOne = one == null ? 0 : one.given[word];
        long inOther = other == null ? 0 : other.given[word];
        long found = inOne ^ inOther;
        for (long rest = inOne & inOther & rows; one != null && other != null && rest != 0; rest &= rest - 1) {
            int row = Bits.lowest(word, rest);
            boolean same = one.halves[2 * row] == other.halves[2 * row]
                    && one.halves[2 * row + 1] == other.halves[2 * row + 1]
                    && Objects.equals(one.text(row), other.text(row));
            found |= same ? 0 : rest & -rest;
        }
        return found & rows;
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
