package dev.diorama.internal.storage.events;

import dev.diorama.internal.storage.sets.Bits;

/** The rows of one page that one reader has yet to see. */
public final class Marks {
    final ChangeReader reader;
    public final long[] rows = Bits.create();

    /** A reader that has cleared every row may clear this too, and then need not look again. */
    public boolean mayHaveAny;

    Marks(ChangeReader reader) {
        this.reader = reader;
    }

    void add(int word, long more) {
        rows[word] |= more;
        mayHaveAny |= more != 0;
    }
}
