package dev.diorama.world.storage;

/** The rows of one page that one reader has yet to see. */
final class Marks {
    final ChangeReader reader;
    final long[] rows = Bits.create();

    Marks(ChangeReader reader) {
        this.reader = reader;
    }
}
