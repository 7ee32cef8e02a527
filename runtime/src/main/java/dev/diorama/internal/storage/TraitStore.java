package dev.diorama.internal.storage;

import dev.diorama.spi.Columns;
import dev.diorama.spi.TraitType;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One trait's way into a world: from a handle straight to its columns, without touching the page. */
public final class TraitStore {
    private static final Columns<?>[] NONE = {};

    public final int index;

    final Class<?> key;
    /** Whether the trait requires no other and is no singleton. */
    boolean standsAlone;

    boolean isRequired;

    final boolean mayBeStripped;
    /** Whether adding or removing the trait involves more than its own bits. */
    boolean ruled;

    @Nullable
    LongConsumer afterRemoval;

    @Nullable
    Columns<?>[] byPage = NONE;

    TraitStore(TraitType<?> type, int index) {
        this.index = index;
        this.key = type.valueClass();
        this.mayBeStripped = type.hasReferences();
    }

    /** The columns in the page that a handle points into, whether or not its entity lives or has the trait. */
    public @Nullable Columns<?> near(long entity) {
        return inPage((int) entity >>> Page.SHIFT);
    }

    public @Nullable Columns<?> inPage(int page) {
        Columns<?>[] listed = byPage;
        // In the form of the array's own check, which the JIT then folds into it.
        return page >= 0 && page < listed.length ? listed[page] : null;
    }

    void unlistAll() {
        byPage = NONE;
    }

    void list(int page, @Nullable Columns<?> columns) {
        makeRoom(page + 1);
        byPage[page] = columns;
    }

    void listAll(TraitStore other, int first, int end) {
        int last = Math.min(end, other.byPage.length);
        if (first < last) {
            makeRoom(last);
            System.arraycopy(other.byPage, first, byPage, first, last - first);
        }
    }

    void unlist(int first, int end) {
        if (first < byPage.length) {
            Arrays.fill(byPage, first, Math.min(end, byPage.length), null);
        }
    }

    private void makeRoom(int pages) {
        if (pages > byPage.length) {
            byPage = Arrays.copyOf(byPage, pages + pages / 4 + 4);
        }
    }
}
