package dev.diorama.internal.storage.events;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.spi.Columns;
import dev.diorama.spi.RowFlags;
import dev.diorama.spi.TraitType;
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
    private static final ChangeReader[] NONE = {};

    /** The pages in which propagation has marks to read besides those that are pending in the columns. */
    public final BitSet posesDue = new BitSet();

    /** By trait index, for the traits that hold references. */
    public final @Nullable ChangeReader[] referenceReaders;

    private final Storage storage;
    private final ChangeReader[][] readersByTrait;

    /** By trait index: how many open loops have marked their rows in advance. */
    private final int[] writers;

    private final BitSet slots = new BitSet();
    private @Nullable PoseReaders poseReaders;

    /**
     * What transform propagation watches.
     *
     * @param relinked sees the trait being added and removed, and also every change of parent
     */
    public record PoseReaders(ChangeReader written, ChangeReader relinked) {}

    public Changes(Storage storage, @Nullable Changes kin) {
        List<TraitType<?>> types = storage.registry.types();
        this.storage = storage;
        writers = new int[types.size()];
        readersByTrait = new ChangeReader[types.size()][];
        Arrays.fill(readersByTrait, NONE);
        // Shared with the live world, so that what was worked out while staging is not worked out again.
        referenceReaders = kin == null ? new ChangeReader[types.size()] : kin.referenceReaders;
        for (int trait = 0; trait < types.size(); trait++) {
            if (kin == null && types.get(trait).hasReferences()) {
                referenceReaders[trait] = open(new ChangeReader(trait, RowFlags.WRITTEN));
            } else if (referenceReaders[trait] != null) {
                list(referenceReaders[trait]);
            }
        }
        poseReaders = kin == null ? null : kin.poseReaders;
        if (poseReaders != null) {
            list(poseReaders.written());
            list(poseReaders.relinked());
        }
    }

    /** Whether anything reads the trait's change marks. */
    public boolean hasReader(int trait) {
        return readersByTrait[trait].length > 0;
    }

    public void beginWriting(int trait) {
        writers[trait]++;
    }

    public void endWriting(int trait) {
        writers[trait]--;
    }

    /** Whether a loop that marked its rows in advance may still be writing them, so that the marks must stay. */
    public boolean isBeingWritten(int trait) {
        return writers[trait] > 0;
    }

    public PoseReaders poseReaders(int trait) {
        if (poseReaders == null) {
            poseReaders = openPoseReaders(trait);
            posesDue.or(storage.numbers);
        }
        return poseReaders;
    }

    /** Another pair, for a party that goes through the marks at its own pace. */
    public PoseReaders openPoseReaders(int trait) {
        ChangeReader relinked = open(new ChangeReader(trait, RowFlags.ADDED, RowFlags.REMOVED));
        ChangeReader written = open(new ChangeReader(trait, RowFlags.WRITTEN));
        relinked.feedsPoses = true;
        written.feedsPoses = true;
        return new PoseReaders(written, relinked);
    }

    public void reparented(Page page, int row) {
        for (ChangeReader reader : poseReaders == null ? NONE : readersByTrait[poseReaders.written().trait]) {
            if (reader.seesLinks()) {
                marks(page, reader).add(row >>> 6, 1L << row);
            }
        }
        posesDue.set(page.index);
    }

    @CanIgnoreReturnValue
    public ChangeReader open(ChangeReader reader) {
        for (Page page : storage.pages) {
            if (page != null) {
                distribute(page, reader.trait);
            }
        }
        enlist(reader);
        // An open loop may have found that the trait needs no marks.
        storage.revision.count++;
        return reader;
    }

    private void enlist(ChangeReader reader) {
        reader.slot = slots.nextClearBit(0);
        reader.isOpen = true;
        reader.isDormant = false;
        list(reader);
    }

    /** Lists the readers that are open. */
    public void listOpen(List<ChangeReader> into) {
        into.clear();
        for (ChangeReader[] readers : readersByTrait) {
            for (ChangeReader reader : readers) {
                into.add(reader);
            }
        }
    }

    /** Leaves just those of the queries' readers open that {@link #listOpen} once gave and no game has closed. */
    public void reopenOnly(List<ChangeReader> earlier) {
        for (ChangeReader[] readers : readersByTrait) {
            for (ChangeReader reader : readers) {
                if (reader.isQuerys && !earlier.contains(reader)) {
                    close(reader);
                    reader.isDormant = true;
                }
            }
        }
        for (int at = 0; at < earlier.size(); at++) {
            if (earlier.get(at).isDormant) {
                enlist(earlier.get(at));
            }
        }
    }

    /** Tells the caches of world matrices of rows whose transforms, and of rows whose places, are about to be replaced. */
    public void stalePoses(Page page, int word, long written, long relinked) {
        if (poseReaders != null && (written | relinked) != 0) {
            posesDue.set(page.index);
            for (ChangeReader reader : readersByTrait[poseReaders.written().trait]) {
                if (reader.feedsPoses) {
                    marks(page, reader).add(word, reader.seesLinks() ? relinked : written);
                }
            }
        }
    }

    /** Hands out a page's pending marks for transforms, before they are replaced. */
    public void flushPoses(Page page) {
        if (poseReaders != null) {
            distribute(page, poseReaders.written().trait);
        }
    }

    private void list(ChangeReader reader) {
        ChangeReader[] others = readersByTrait[reader.trait];
        readersByTrait[reader.trait] = Arrays.copyOf(others, others.length + 1);
        readersByTrait[reader.trait][others.length] = reader;
        slots.set(reader.slot);
    }

    public void close(ChangeReader reader) {
        reader.isOpen = false;
        reader.isDormant = false;
        List<ChangeReader> rest = new ArrayList<>(Arrays.asList(readersByTrait[reader.trait]));
        if (rest.remove(reader)) {
            readersByTrait[reader.trait] = rest.toArray(NONE);
            slots.clear(reader.slot);
            for (Page page : storage.pages) {
                if (page != null && existingMarks(page, reader) != null) {
                    page.marks[reader.slot] = null;
                }
            }
        }
    }

    /** Takes the pending marks out of columns that are about to go. False if they must stay. */
    public boolean letGo(Page page, int trait) {
        distribute(page, trait);
        // Propagation finds its pages by their columns.
        return poseReaders == null || poseReaders.written().trait != trait;
    }

    /** The rows of one word that the reader has yet to see. */
    public static long unread(Page page, ChangeReader reader, int word) {
        Columns<?> columns = page.columns[reader.trait];
        if (columns != null) {
            return marks(page, reader).rows[word] | reader.select(columns.flags, word);
        }
        Marks marks = existingMarks(page, reader);
        return marks == null ? 0 : marks.rows[word];
    }

    /** Notes that the reader has seen some rows of one word. */
    public void consume(Page page, ChangeReader reader, int word, long rows) {
        Columns<?> columns = page.columns[reader.trait];
        if (columns != null && (reader.select(columns.flags, word) & rows) != 0) {
            distribute(page, reader.trait, word, word + 1);
        }
        marks(page, reader).rows[word] &= ~rows;
    }

    /** The reader's marks for a page, with nothing pending. The caller clears those that it has dealt with. */
    public Marks collect(Page page, ChangeReader reader) {
        distribute(page, reader.trait);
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
        if (referenceReaders[trait] != null) {
            storage.unbinder.due.set(page.index);
        }
        int end = Math.min(toWord, page.capacity >>> 6);
        for (ChangeReader reader : readersByTrait[trait]) {
            Marks marks = marks(page, reader);
            for (int word = fromWord; word < end; word++) {
                marks.add(word, reader.select(flags, word) & page.alive[word]);
            }
        }
        for (int word = fromWord; word < end; word++) {
            flags[RowFlags.ofWord(word) + RowFlags.WRITTEN] = 0;
            flags[RowFlags.ofWord(word) + RowFlags.ADDED] = 0;
            flags[RowFlags.ofWord(word) + RowFlags.REMOVED] = 0;
        }
    }

    /** The slot may hold the marks of a reader that another world had. */
    private static @Nullable Marks existingMarks(Page page, ChangeReader reader) {
        Marks marks = reader.slot < page.marks.length ? page.marks[reader.slot] : null;
        return marks != null && marks.reader == reader ? marks : null;
    }

    private static Marks marks(Page page, ChangeReader reader) {
        Marks marks = existingMarks(page, reader);
        return marks != null ? marks : createMarks(page, reader);
    }

    private static Marks createMarks(Page page, ChangeReader reader) {
        Marks marks = new Marks(reader);
        for (int word = 0; reader.seesExistingRows() && word < Page.WORDS; word++) {
            marks.add(word, page.present(reader.trait, word));
        }
        if (reader.slot >= page.marks.length) {
            page.marks = Arrays.copyOf(page.marks, reader.slot + 1);
        }
        page.marks[reader.slot] = marks;
        return marks;
    }
}
