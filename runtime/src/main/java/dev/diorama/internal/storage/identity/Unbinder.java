package dev.diorama.internal.storage.identity;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.events.Marks;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.spi.Columns;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.world.HookCause;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Turns references to entities that are leaving into waiting ones, which bind again if those return. */
public final class Unbinder {
    private final Storage storage;
    private final int[] traits;

    /** The pages that may have been written since they were last read here, besides those with marks still pending. */
    public final BitSet due = new BitSet();

    /** The pages that may point into others. */
    private final BitSet outward = new BitSet();

    public Unbinder(Storage storage) {
        this.storage = storage;
        this.traits = storage.references.traits;
    }

    /**
     * Makes every reference from a lasting entity to a leaving one wait for that guid. It reads only the pages that were
     * written since it last ran, or that point into {@code pages}.
     */
    public void detachFrom(BitSet pages, LongPredicate leaving) {
        BitSet lasting = suspects();
        lasting.or(pages);
        lasting.and(storage.numbers);
        if (storage.doomed != null) {
            lasting.andNot(storage.doomed);
        }
        for (int index = lasting.nextSetBit(0); index >= 0; index = lasting.nextSetBit(index + 1)) {
            Page page = storage.pageAt(index << Page.SHIFT);
            if (takeMarks(page) || (page.referenced != null && page.referenced.intersects(pages))) {
                detach(page, pages, leaving);
            }
            due.clear(index);
        }
    }

    private BitSet suspects() {
        BitSet suspects = (BitSet) due.clone();
        suspects.or(outward);
        for (int trait : traits) {
            @Nullable Columns<?>[] byPage = storage.traits.columnsByPage(trait);
            for (int index = 0; index < byPage.length; index++) {
                if (byPage[index] != null && !storage.isDoomed(index) && byPage[index].marked) {
                    suspects.set(index);
                }
            }
        }
        return suspects;
    }

    /** Takes over what another storage knows of its pages, which have come here. */
    public void absorb(Unbinder other) {
        due.or(other.due);
        outward.andNot(other.storage.numbers);
        outward.or(other.outward);
    }

    /** Has the next search look at a page whose rows or marks have been replaced. */
    public void doubt(Page page) {
        due.set(page.index);
        outward.set(page.index, page.referenced != null);
    }

    /** Destroys entities with their descendants. References to them keep their guids, and bind if they return. */
    public void destroyTargets(long... entities) {
        BitSet slots = new BitSet();
        BitSet pages = new BitSet();
        for (long entity : entities) {
            storage.parentLinks.collect(entity, new LongList(), each -> {
                boolean isNew = !slots.get((int) each);
                slots.set((int) each);
                pages.set((int) each >>> Page.SHIFT);
                return isNew;
            });
        }
        detachFrom(pages, entity -> slots.get((int) entity));
        for (long entity : entities) {
            if (storage.isAlive(entity)) {
                storage.destroy(entity, HookCause.RESTORED);
            }
        }
    }

    /** Notes which pages each page points into, so that the next swap need not. */
    public void survey() {
        detachFrom(new BitSet(), entity -> false);
    }

    private boolean takeMarks(Page page) {
        long marked = 0;
        for (int trait : traits) {
            if (page.columns[trait] != null) {
                Marks marks =
                        storage.changes.collect(page, Objects.requireNonNull(storage.changes.referenceReaders[trait]));
                for (int word = 0; marks.mayHaveAny && word < Page.WORDS; word++) {
                    marked |= marks.rows[word];
                    marks.rows[word] = 0;
                }
                marks.mayHaveAny = false;
            }
        }
        return marked != 0;
    }

    private void detach(Page page, BitSet pages, LongPredicate leaving) {
        BitSet referenced = new BitSet();
        long[] referrer = {0};
        boolean[] lostTarget = {false};
        ReferenceMapper detacher = (stored, field) -> {
            int target = (int) stored >>> Page.SHIFT;
            if (stored < 0 || target >= storage.pages.length) {
                return stored;
            }
            referenced.set(target);
            if (!pages.get(target) || !storage.isAlive(stored) || !leaving.test(stored)) {
                return stored;
            }
            lostTarget[0] = true;
            return storage.references.await(referrer[0], storage.guids.of(stored));
        };
        for (int trait : traits) {
            Columns<?> columns = page.columns[trait];
            long[] stripped = page.stripped == null ? null : page.stripped.of(trait);
            for (int word = 0; columns != null && word < Page.WORDS; word++) {
                long held = page.present(trait, word) | (stripped == null ? 0 : stripped[word]);
                for (long rows = held & page.alive[word] & ~page.dying[word]; rows != 0; rows &= rows - 1) {
                    int row = Bits.lowest(word, rows);
                    referrer[0] = page.entity(row);
                    lostTarget[0] = false;
                    columns.remap(row, detacher);
                    if (lostTarget[0]) {
                        columns.markWritten(row);
                    }
                }
            }
        }
        page.referenced = referenced;
        outward.set(page.index, referenced.cardinality() > (referenced.get(page.index) ? 1 : 0));
    }
}
