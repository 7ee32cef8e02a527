package dev.diorama.internal.snapshot;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.zip.CRC32;

/** The entries of a scene for which no equal one has been shown yet. */
final class UnmatchedEntries {
    /** By index in the scene. */
    final BitSet left = new BitSet();

    private final byte[] scene;
    private final EntryList entries;
    private final CRC32 hash = new CRC32();

    /** An open hash table of indexes plus one. */
    private final int[] table;

    UnmatchedEntries(byte[] scene) throws IOException {
        this.scene = scene;
        this.entries = EntryList.of(scene);
        table = new int[Integer.highestOneBit(entries.size() + 1) * 4];
        left.set(0, entries.size());
        for (int entry = 0; entry < entries.size(); entry++) {
            int at = home(scene, entries.start(entry), entries.length(entry));
            while (table[at] != 0) {
                at = next(at);
            }
            table[at] = entry + 1;
        }
    }

    /** Crosses out the first entry that has the text at the start of an array. False if none is left. */
    boolean match(byte[] text, int length) {
        ByteBuffer wanted = ByteBuffer.wrap(text, 0, length);
        for (int at = home(text, 0, length); table[at] != 0; at = next(at)) {
            int entry = table[at] - 1;
            if (left.get(entry) && wanted.equals(ByteBuffer.wrap(scene, entries.start(entry), entries.length(entry)))) {
                left.flip(entry);
                return true;
            }
        }
        return false;
    }

    private int home(byte[] text, int start, int length) {
        hash.reset();
        hash.update(text, start, length);
        return (int) hash.getValue() & (table.length - 1);
    }

    private int next(int at) {
        return (at + 1) & (table.length - 1);
    }
}
