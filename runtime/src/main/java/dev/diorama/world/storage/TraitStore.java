package dev.diorama.world.storage;

import dev.diorama.trait.Columns;
import dev.diorama.trait.TraitType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One trait's way into a world: from a handle straight to its columns, without touching the page. */
public final class TraitStore {
    private static final Columns<?>[] NONE = {};

    public final int index;

    final Class<?> key;
    final boolean mayBeStripped;
    /** Whether adding or removing the trait involves more than its own bits. */
    boolean ruled;

    private @Nullable Columns<?>[] byPage = NONE;

    TraitStore(TraitType<?> type, int index) {
        this.index = index;
        this.key = type.valueClass();
        this.mayBeStripped = type.hasReferences();
    }

    /** The columns in the page that a handle points into, whether or not its entity lives or has the trait. */
    public @Nullable Columns<?> near(long entity) {
        int page = (int) entity >>> Page.SHIFT;
        Columns<?>[] listed = byPage;
        return page < listed.length ? listed[page] : null;
    }

    void unlistAll() {
        byPage = NONE;
    }

    void list(int page, @Nullable Columns<?> columns) {
        if (columns != null && page >= byPage.length) {
            byPage = Arrays.copyOf(byPage, 2 * page);
        }
        if (page < byPage.length) {
            byPage[page] = columns;
        }
    }
}
