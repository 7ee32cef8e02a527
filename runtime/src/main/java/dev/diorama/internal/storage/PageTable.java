package dev.diorama.internal.storage;

import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.Values;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Which pages a world has, and the way from a handle to its page. */
public abstract class PageTable {
    public @Nullable Page[] pages = new Page[4];

    /** The numbers of {@link #pages}. */
    public final BitSet numbers = new BitSet();

    /** By page number, with gaps. Not a copy, and replaced when it grows. */
    public @Nullable Page[] pages() {
        return pages;
    }

    /** The numbers of the pages, as a copy. */
    public BitSet pageNumbers() {
        return (BitSet) numbers.clone();
    }

    /** The page that a handle points into, whether or not its entity lives. */
    public @Nullable Page pageOrNull(long entity) {
        int index = (int) entity >>> Page.SHIFT;
        return index < pages.length ? pages[index] : null;
    }

    /** The page of a slot that is known to be in use. */
    public Page pageAt(int slot) {
        return Objects.requireNonNull(pages[slot >>> Page.SHIFT]);
    }

    /** The handle of a slot in use, or 0 for slot 0. */
    public long entityAt(int slot) {
        return slot == 0 ? 0 : pageAt(slot).entity(Page.row(slot));
    }

    public boolean isAlive(long entity) {
        Page page = pageOrNull(entity);
        return page != null && lives(page, entity);
    }

    /** The page of an entity, which must be alive. */
    public Page page(long entity) {
        Page page = pageOrNull(entity);
        if (page == null || !lives(page, entity)) {
            throw dead(entity);
        }
        return page;
    }

    static boolean lives(Page page, long entity) {
        int row = Page.row(entity);
        return Bits.get(page.alive, row) && page.generations[row] == (int) (entity >>> 32);
    }

    private static IllegalArgumentException dead(long entity) {
        return new IllegalArgumentException(
                entity == 0
                        ? "The handle is 0, which means no entity."
                        : entity <= Values.FIRST_WAITING
                                ? "This handle was read from a reference whose target was not loaded. Test with World.isAlive, and read the reference again once the target is there."
                                : "Entity " + entity
                                        + " was destroyed or unloaded. World.isAlive tells before you use it.");
    }

    void makeRoom(int count) {
        if (count > pages.length) {
            pages = Arrays.copyOf(pages, count + count / 4 + 4);
        }
    }

    /** Visits every living entity. The action may not spawn or destroy. */
    public void forEach(LongConsumer action) {
        for (Page page : pages) {
            for (int row = page == null ? -1 : Bits.next(page.alive, 0);
                    page != null && row >= 0;
                    row = Bits.next(page.alive, row + 1)) {
                action.accept(page.entity(row));
            }
        }
    }
}
