package dev.diorama.world;

import dev.diorama.trait.Columns;
import dev.diorama.trait.RowFlags;
import dev.diorama.world.storage.Page;
import dev.diorama.world.storage.Storage;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run over the entities that match a plan, a page at a time. For generated code. Reused between runs. */
public final class Loop implements AutoCloseable {
    final Matcher matcher;
    final int[] cursors;

    private final LoopPlan plan;
    private final Storage storage;
    private final int[] written;
    private final Chunk chunk;
    /** One per page, for a parallel run. */
    private Chunk[] chunks = {};

    private @Nullable Page[] pages = new Page[0];
    private long[] words = new long[0];
    private int count;
    private int position;
    private boolean open;
    private @Nullable String outerFreeze;
    /** Serves a run that starts inside this one. */
    private @Nullable Loop inner;

    Loop(Matcher matcher, LoopPlan plan) {
        this.matcher = matcher;
        this.plan = plan;
        this.chunk = new Chunk(this, plan.checked);
        this.storage = matcher.storage;
        this.cursors = plan.cursors.stream().mapToInt(storage.registry::indexOf).toArray();
        this.written = plan.written.stream().mapToInt(storage.registry::indexOf).toArray();
    }

    /** Notes what matches now. Entities that come to match later are not visited. */
    Loop begin() {
        if (open) {
            if (inner == null) {
                inner = new Loop(matcher, plan);
            }
            return inner.begin();
        }
        Page[] all = storage.pages();
        if (pages.length < all.length) {
            pages = new Page[all.length];
            words = new long[all.length * Page.WORDS];
        }
        count = 0;
        position = 0;
        for (Page page : all) {
            if (page != null && matcher.match(page, words, count * Page.WORDS)) {
                if (!plan.checked) {
                    // Now, while the page's flags are in the cache.
                    markWritten(page, count * Page.WORDS);
                }
                pages[count++] = page;
            }
        }
        open = true;
        outerFreeze = storage.beginLoop(plan.checked ? null : plan.name);
        return this;
    }

    /** The next page with matches, or null at the end. The chunk is valid until the next call. */
    public @Nullable Chunk next() {
        return position < count ? point(chunk, position++) : null;
    }

    /** Runs the body for every page with matches, on the common pool's threads and this one. */
    public void inParallel(Consumer<Chunk> body) {
        if (chunks.length < count) {
            chunks = new Chunk[count];
            Arrays.setAll(chunks, at -> new Chunk(this, false));
        }
        for (int at = 0; at < count; at++) {
            point(chunks[at], at);
        }
        position = count;
        // Every thread must be done before the world thaws, so a failure is thrown only after the last of them.
        Throwable[] failures = new Throwable[count];
        IntStream.range(0, count).parallel().forEach(at -> {
            try {
                body.accept(chunks[at]);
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

    private Chunk point(Chunk target, int at) {
        Page page = Objects.requireNonNull(pages[at]);
        target.point(page, words, at * Page.WORDS);
        if (!plan.checked) {
            target.split();
            for (int word = 0; matcher.tracksChanges() && word < Page.WORDS; word++) {
                visited(page, word, words[at * Page.WORDS + word]);
            }
        }
        return target;
    }

    /** Inside a loop that marked its rows in advance, marks stay: that loop may not have written them yet. */
    void visited(Page page, int word, long rows) {
        if (outerFreeze == null) {
            matcher.visited(page, word, rows);
        }
    }

    private void markWritten(Page page, int offset) {
        for (int trait : written) {
            Columns<?> columns = page.columns[trait];
            if (columns != null) {
                long[] flags = columns.flags;
                columns.marked = true;
                for (int word = 0; word < Page.WORDS; word++) {
                    flags[word + RowFlags.WRITTEN] |= words[offset + word];
                }
            }
        }
    }

    int matchCount() {
        int total = 0;
        for (int at = 0; at < count * Page.WORDS; at++) {
            total += Long.bitCount(words[at]);
        }
        return total;
    }

    /** Ends the run, however it was left. */
    @Override
    public void close() {
        if (open) {
            open = false;
            // Dropped pages must not stay reachable from a loop that seldom runs.
            Arrays.fill(pages, 0, count, null);
            chunk.release();
            for (Chunk each : chunks) {
                each.release();
            }
            storage.endLoop(outerFreeze);
        }
    }
}
