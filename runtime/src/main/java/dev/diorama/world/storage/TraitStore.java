package dev.diorama.world.storage;

import dev.diorama.trait.Columns;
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

    private final Storage storage;
    /** A cache, filled on demand and emptied when pages leave. */
    private @Nullable Columns<?>[] byPage = NONE;

    TraitStore(Storage storage, int index) {
        this.storage = storage;
        this.index = index;
        this.key = storage.registry.types().get(index).valueClass();
        this.mayBeStripped = storage.registry.types().get(index).hasReferences();
    }

    /** The columns in the page that a handle points into, whether or not its entity lives or has the trait. */
    public @Nullable Columns<?> near(long entity) {
        int page = (int) entity >>> Page.SHIFT;
        Columns<?>[] cached = byPage;
        Columns<?> columns = page < cached.length ? cached[page] : null;
        return columns != null ? columns : fetch(entity);
    }

    private @Nullable Columns<?> fetch(long entity) {
        Page page = storage.pageOrNull(entity);
        if (page == null || page.columns[index] == null) {
            return null;
        }
        if (page.index >= byPage.length) {
            byPage = Arrays.copyOf(byPage, storage.pages.length);
        }
        byPage[page.index] = page.columns[index];
        return page.columns[index];
    }

    void forgetPages() {
        Arrays.fill(byPage, null);
    }
}
