package dev.diorama.internal.storage;

import dev.diorama.spi.Columns;
import dev.diorama.spi.RowFlags;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The columns that a page has, as a list, and those that it has shelved because no row had their trait. */
final class ColumnsInUse {
    private final Page page;
    private Columns<?>[] list = {};
    private int size;

    /** How many at the start of the list hold objects. */
    private int withObjects;

    /** By trait index. */
    private @Nullable WeakReference<?> @Nullable [] shelved;

    ColumnsInUse(Page page) {
        this.page = page;
    }

    private Storage storage() {
        return page.lane.storage;
    }

    private int traitOf(Columns<?> columns) {
        return storage().traits.storeOf(columns.type().valueClass()).index;
    }

    Columns<?> add(int trait) {
        storage().reclaimer.runIfIdle();
        WeakReference<?> earlier = shelved == null ? null : shelved[trait];
        Columns<?> columns = earlier == null ? null : (Columns<?>) earlier.get();
        if (columns == null) {
            columns = storage().registry.types().get(trait).newColumns(page.capacity, page);
        }
        if (size == list.length) {
            list = Arrays.copyOf(list, 2 * size + 4);
        }
        list[size++] = columns;
        if (columns.holdsObjects) {
            list[size - 1] = list[withObjects];
            list[withObjects++] = columns;
            page.holdsObjects = true;
        }
        page.columns[trait] = columns;
        columns.isIndexed = storage().relations.isIndexed(trait);
        storage().traits.list(trait, page.index, columns);
        return columns;
    }

    void listAgain() {
        for (int at = 0; at < size; at++) {
            storage().traits.list(traitOf(list[at]), page.index, list[at]);
        }
    }

    void grow(int capacity) {
        for (int at = 0; at < size; at++) {
            list[at].grow(capacity);
        }
        // A cursor that a game has kept finds its columns again when the trait returns.
        for (int trait = 0; shelved != null && trait < shelved.length; trait++) {
            if (page.columns[trait] == null
                    && shelved[trait] != null
                    && shelved[trait].get() instanceof Columns<?> idle) {
                idle.grow(capacity);
            }
        }
    }

    /** Clears one of the {@link RowFlags} for some rows of a word. */
    void clearFlag(int flag, int word, long rows) {
        for (int at = 0; at < size; at++) {
            list[at].flags[RowFlags.ofWord(word) + flag] &= ~rows;
        }
    }

    void releaseObjects(int row) {
        for (int at = 0; at < withObjects; at++) {
            list[at].reset(row);
        }
    }

    void doubtAll() {
        for (int at = 0; at < size; at++) {
            list[at].mayBeEmpty = true;
        }
    }

    void shelveEmpty() {
        for (int at = size - 1; at >= 0; at--) {
            boolean isEmpty = list[at].mayBeEmpty && isEmpty(list[at]);
            list[at].mayBeEmpty = false;
            int trait = traitOf(list[at]);
            // Rows that a swap dropped hold their objects until they are swept.
            if (isEmpty
                    && !page.hasStripped(trait)
                    && page.unswept == null
                    && storage().changes.letGo(page, trait)) {
                shelve(at, trait);
            }
        }
    }

    /** Shelves a trait's columns, whose rows have let go of their objects. */
    void shelve(Columns<?> columns) {
        shelve(Arrays.asList(list).indexOf(columns), traitOf(columns));
    }

    boolean isEmpty(Columns<?> columns) {
        for (int row = 0; row < page.capacity; row += Long.SIZE) {
            if (columns.anyNear(row)) {
                return false;
            }
        }
        return true;
    }

    private void shelve(int at, int trait) {
        Columns<?> columns = list[at];
        Arrays.fill(columns.flags, 0);
        // A loop adds up these counts, and must never see a sum again.
        page.structure += columns.structure + 1;
        page.columns[trait] = null;
        storage().traits.list(trait, page.index, null);
        withObjects -= columns.holdsObjects ? 1 : 0;
        System.arraycopy(list, at + 1, list, at, --size - at);
        Arrays.fill(list, size, size + 1, null);
        if (shelved == null) {
            shelved = new WeakReference<?>[page.columns.length];
        }
        WeakReference<?> earlier = shelved[trait];
        if (earlier == null || earlier.get() != columns) {
            shelved[trait] = new WeakReference<>(columns);
        }
    }
}
