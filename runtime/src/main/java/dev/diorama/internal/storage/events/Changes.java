package dev.diorama.internal.storage.events;

import dev.diorama.internal.storage.Bits;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.spi.Columns;
import dev.diorama.spi.RowFlags;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands change marks to their readers. A write sets one pending bit whoever is reading; pending bits move into every
 * reader's own marks only when one of them is about to consume some.
 */
public final class Changes {
    /** The pages in which propagation has marks to read besides those that are pending in the columns. */
    public final BitSet posesDue = new BitSet();

    private final List<ChangeReader> readers = new ArrayList<>();
    private @Nullable PoseReaders poseReaders;

    /**
     * What transform propagation watches.
     *
     * @param relinked sees the trait being added and removed, and also every change of parent
     */
    public record PoseReaders(ChangeReader written, ChangeReader relinked) {}

    /** By trait index, for the traits that hold references. */
    public final @Nullable ChangeReader[] referenceReaders;

    public Changes(TraitRegistry registry, @Nullable Changes kin) {
        // Shared with the live world, so that what was worked out while staging is not worked out again.
        referenceReaders = kin == null ? new ChangeReader[registry.types().size()] : kin.referenceReaders;
        for (int trait = 0; trait < referenceReaders.length; trait++) {
            if (kin == null && registry.types().get(trait).hasReferences()) {
                referenceReaders[trait] = new ChangeReader(trait, RowFlags.WRITTEN);
            }
            if (referenceReaders[trait] != null) {
                readers.add(referenceReaders[trait]);
            }
        }
        if (kin != null && kin.poseReaders != null) {
            watch(kin.poseReaders);
        }
    }

    /** Whether anything reads the trait's change marks. */
    public boolean hasReader(int trait) {
        for (int at = 0; at < readers.size(); at++) {
            if (readers.get(at).trait == trait) {
                return true;
            }
        }
        return false;
    }

    public PoseReaders poseReaders(int trait) {
        return poseReaders != null
                ? poseReaders
                : watch(new PoseReaders(
                        new ChangeReader(trait, RowFlags.WRITTEN),
                        new ChangeReader(trait, RowFlags.ADDED, RowFlags.REMOVED)));
    }

    private PoseReaders watch(PoseReaders pose) {
        poseReaders = pose;
        readers.add(pose.written());
        readers.add(pose.relinked());
        return pose;
    }

    public void reparented(Page page, int row) {
        if (poseReaders != null) {
            Bits.set(marks(page, poseReaders.relinked()), row);
        }
        posesDue.set(page.index);
    }

    public void open(ChangeReader reader, @Nullable Page[] pages) {
        for (Page page : pages) {
            if (page != null) {
                distribute(page, reader.trait);
            }
        }
        readers.add(reader);
    }

    public void close(ChangeReader reader, @Nullable Page[] pages) {
        readers.remove(reader);
        for (Page page : pages) {
            if (page != null) {
                page.marks = Arrays.stream(page.marks)
                        .filter(marks -> marks.reader != reader)
                        .toArray(Marks[]::new);
            }
        }
    }

    /** What was removed while a scene was being built is no news to the world that it joins. */
    public static void forgetRemovals(Storage staging) {
        for (Page page : staging.pages) {
            for (Columns<?> columns : page == null ? new Columns<?>[0] : page.columnsInUse) {
                for (int word = 0; word < Page.WORDS; word++) {
                    columns.flags[RowFlags.ofWord(word) + RowFlags.REMOVED] = 0;
                }
            }
        }
    }

    /** The rows of one word that the reader has yet to see. */
    public static long unread(Page page, ChangeReader reader, int word) {
        Columns<?> columns = page.columns[reader.trait];
        return columns == null ? 0 : marks(page, reader)[word] | reader.select(columns.flags, word);
    }

    /** Notes that the reader has seen some rows of one word. */
    public void consume(Page page, ChangeReader reader, int word, long rows) {
        distribute(page, reader.trait, word, word + 1);
        marks(page, reader)[word] &= ~rows;
    }

    /** The reader's marks for a page, with nothing pending. The caller clears those that it has dealt with. */
    public long[] collect(Page page, ChangeReader reader) {
        distribute(page, reader.trait);
        return marks(page, reader);
    }

    /** The same for another reader of a trait that has just been collected. */
    public static long[] collected(Page page, ChangeReader reader) {
        return marks(page, reader);
    }

    private void distribute(Page page, int trait) {
        distribute(page, trait, 0, Page.WORDS);
    }

    private void distribute(Page page, int trait, int fromWord, int toWord) {
        Columns<?> columns = page.columns[trait];
        if (columns == null || !columns.marked) {
            return;
        }
        long[] flags = columns.flags;
        columns.marked = toWord - fromWord < Page.WORDS;
        if (poseReaders != null && poseReaders.written().trait == trait) {
            posesDue.set(page.index);
        }
        for (int at = 0; at < readers.size(); at++) {
            ChangeReader reader = readers.get(at);
            if (reader.trait == trait) {
                long[] rows = marks(page, reader);
                for (int word = fromWord; word < toWord; word++) {
                    rows[word] |= reader.select(flags, word) & page.alive[word];
                }
            }
        }
        for (int word = fromWord; word < toWord; word++) {
            flags[RowFlags.ofWord(word) + RowFlags.WRITTEN] = 0;
            flags[RowFlags.ofWord(word) + RowFlags.ADDED] = 0;
            flags[RowFlags.ofWord(word) + RowFlags.REMOVED] = 0;
        }
    }

    private static long[] marks(Page page, ChangeReader reader) {
        for (Marks marks : page.marks) {
            if (marks.reader == reader) {
                return marks.rows;
            }
        }
        return createMarks(page, reader);
    }

    private static long[] createMarks(Page page, ChangeReader reader) {
        Marks marks = new Marks(reader);
        if (reader.seesExistingRows()) {
            Arrays.setAll(marks.rows, word -> page.present(reader.trait, word));
        }
        page.marks = Arrays.copyOf(page.marks, page.marks.length + 1);
        page.marks[page.marks.length - 1] = marks;
        return marks.rows;
    }
}
