package dev.diorama.internal.storage.events;

import dev.diorama.internal.storage.Bits;

/** The rows of one page that one reader has yet to see. */
public final class Marks {
    final ChangeReader reader;
    public final long[] rows = Bits.create();

    Marks(ChangeReader reader) {
        this.reader = reader;
    }
}
