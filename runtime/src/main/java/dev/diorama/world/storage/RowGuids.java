package dev.diorama.world.storage;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The guids that the rows of a page were given, as opposed to those minted from their handles. */
final class RowGuids {
    final long[] given;

    private final long[] halves;
    private @Nullable String @Nullable [] texts;

    RowGuids() {
        given = Bits.create();
        halves = new long[2 * Page.ROWS];
    }

    RowGuids(RowGuids original) {
        given = original.given.clone();
        halves = original.halves.clone();
        texts = original.texts == null ? null : original.texts.clone();
    }

    @Nullable
    Guid of(int row) {
        return Bits.get(given, row) ? new Guid(halves[2 * row], halves[2 * row + 1], text(row)) : null;
    }

    boolean is(int row, Guid guid) {
        return halves[2 * row] == guid.high()
                && halves[2 * row + 1] == guid.low()
                && Bits.get(given, row)
                && Objects.equals(text(row), guid.text());
    }

    private @Nullable String text(int row) {
        return texts == null ? null : texts[row];
    }

    void set(int row, @Nullable Guid guid) {
        Bits.put(given, row, guid != null);
        if (guid != null) {
            halves[2 * row] = guid.high();
            halves[2 * row + 1] = guid.low();
            if (texts == null && guid.text() != null) {
                texts = new String[Page.ROWS];
            }
        }
        if (texts != null) {
            texts[row] = guid == null ? null : guid.text();
        }
    }
}
