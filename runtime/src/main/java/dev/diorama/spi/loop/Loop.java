package dev.diorama.spi.loop;

import dev.diorama.internal.Facades;
import dev.diorama.internal.query.Matcher;
import dev.diorama.internal.query.SortedOrder;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.TraitStore;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.Columns;
import dev.diorama.spi.RowFlags;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run over the entities that match a plan, a page at a time. For generated code. Reused between runs. */
public final class Loop implements AutoCloseable {
    final Matcher matcher;
    final TraitStore[] cursors;
    final boolean checked;
    int depth;
    private final LoopPlan plan;
    private final Storage storage;
    private final int[] written;

    /** By page number. */
    private @Nullable Chunk[] chunks = {};

    /** The numbers of the pages that have matches in this run. */
    private int[] matching = {};

    private int count;
    private int position;
    private boolean open;
    private @Nullable String outerFreeze;
    private long beganAt;
    private @Nullable SortedOrder order;

    /** Serves a run that starts inside this one. */
    private @Nullable Loop inner;

    /** For the runtime's own use, as are the members that generated code does not call. */
    public Loop(World world, LoopPlan plan) {
        this(new Matcher(Facades.inside(world), plan.filter), plan);
    }

    private Loop(Matcher matcher, LoopPlan plan) {
        this.matcher = matcher;
        this.plan = plan;
        this.checked = plan.checked;
        this.storage = matcher.storage;
        this.cursors = plan.cursors.stream().map(storage.traits::storeOf).toArray(TraitStore[]::new);
        this.written = plan.written.stream().mapToInt(storage.registry::indexOf).toArray();
    }

    /**
     * Notes what matches now. Entities that come to match later are not visited. It is one method too long for HotSpot to
     * inline, which leaves a query small enough to be inlined where its lambda is known.
     */
    public Loop begin() {
        if (open) {
            if (inner == null) {
                inner = new Loop(matcher, plan);
            }
            return inner.begin();
        }

        matcher.wake();
        Page[] pages = storage.pages();
        if (chunks.length < pages.length) {
            chunks = Arrays.copyOf(chunks, pages.length);
            matching = new int[pages.length];
        }
        count = 0;
        for (int index = 0; index < pages.length; index++) {
            Page page = pages[index];
            long structure = page == null ? Matcher.NO_MATCH : matcher.structureOf(page, index);
            if (page != null && structure != Matcher.NO_MATCH) {
                Chunk chunk = chunks[index];
                if (chunk == null) {
                    chunk = new Chunk(this, index);
                    chunks[index] = chunk;
                }
                if (chunk.refresh(page, structure)) {
                    matching[count++] = index;
                }
            }
        }
        if (!checked) {
            for (int trait : written) {
                storage.changes.beginWriting(trait);
                // A reader that opens later counts every row that is there as written.
                if (storage.changes.hasReader(trait)) {
                    markWritten(trait);
                }
            }
        }
        position = 0;
        open = true;
        beganAt = storage.revision.count;
        depth = storage.loops.depth();
        outerFreeze = storage.loops.begin(checked ? null : plan.name);
        return this;
    }

    private Chunk match(int at) {
        return Objects.requireNonNull(chunks[matching[at]]);
    }

    private void markWritten(int trait) {
        for (int at = 0; at < count; at++) {
            Chunk chunk = match(at);
            Columns<?> columns = chunk.page().columns[trait];
            if (columns != null) {
                long[] flags = columns.flags;
                columns.marked = true;
                for (int word = 0; word < Page.WORDS; word++) {
                    flags[RowFlags.ofWord(word) + RowFlags.WRITTEN] |= chunk.words[word];
                }
            }
        }
    }

    /** The next page with matches, or null at the end. */
    public @Nullable Chunk next() {
        return position < count ? enter(match(position++)) : null;
    }

    private Chunk enter(Chunk chunk) {
        if (!checked && matcher.tracksChanges()) {
            for (int word = 0; word < Page.WORDS; word++) {
                visited(chunk.page(), word, chunk.words[word]);
            }
        }
        return chunk;
    }

    /** Whether nothing has changed which entities match. */
    boolean isAsItBegan() {
        return beganAt == storage.revision.count;
    }

    /** Visits each match. */
    public void visit(LongConsumer action) {
        for (Chunk chunk = next(); chunk != null; chunk = next()) {
            chunk.forEach(action);
        }
    }

    /** Visits the matches by rising key. */
    public void visitSorted(LongToDoubleFunction key, LongConsumer action) {
        // Taken out meanwhile, so that a key that throws leaves no half-made order.
        SortedOrder sorting = order == null ? new SortedOrder(storage) : order;
        order = null;
        for (int at = 0; at < count; at++) {
            sorting.include(match(at).page(), match(at).words, key);
        }
        int size = sorting.sort();
        long[] entities = sorting.entities();
        order = sorting;
        for (int at = 0; at < size; at++) {
            long entity = entities[at];
            if (isAsItBegan() && !matcher.tracksChanges()) {
                action.accept(entity);
            } else {
                visitIfMatching(entity, action);
            }
        }
    }

    private void visitIfMatching(long entity, LongConsumer action) {
        Page page = storage.pageAt((int) entity);
        int word = Page.row(entity) >>> 6;
        if ((matcher.stillMatching(page, word) & (1L << entity)) != 0) {
            action.accept(entity);
            visited(page, word, 1L << entity);
        }
    }

    /** Some match, or 0. */
    public long firstMatch() {
        return count == 0 ? 0 : match(0).page().entity(Bits.next(match(0).words, 0));
    }

    /** Runs the body for every page with matches, on the common pool's threads and this one. */
    public void inParallel(Consumer<Chunk> body) {
        while (position < count) {
            enter(match(position++));
        }
        // Every thread must be done before the world thaws, so a failure is thrown only after the last of them.
        Throwable[] failures = new Throwable[count];
        IntStream.range(0, count).parallel().forEach(at -> {
            try {
                body.accept(match(at));
            } catch (RuntimeException | Error failure) {
                failures[at] = failure;
            }
        });
        for (Throwable failure : failures) {
            if (failure instanceof Error error) {
                throw error;
            } else if (failure instanceof RuntimeException exception) {
                throw exception;
            }
        }
    }

    /** Inside a loop that marked its rows in advance, marks stay: that loop may not have written them yet. */
    void visited(Page page, int word, long rows) {
        if (outerFreeze == null) {
            matcher.visited(page, word, rows);
        }
    }

    /** Stops keeping change marks. */
    public void stopTracking() {
        matcher.close();
    }

    /** How many entities match. */
    public int matchCount() {
        int total = 0;
        for (int at = 0; at < count; at++) {
            for (long rows : match(at).words) {
                total += Long.bitCount(rows);
            }
        }
        return total;
    }

    /** Ends the run, however it was left. */
    @Override
    public void close() {
        if (open) {
            open = false;
            for (int at = 0; !checked && at < written.length; at++) {
                storage.changes.endWriting(written[at]);
            }
            storage.loops.end(outerFreeze);
        }
    }
}
