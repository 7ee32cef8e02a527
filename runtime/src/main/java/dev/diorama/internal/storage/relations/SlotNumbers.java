package dev.diorama.internal.storage.relations;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import java.util.Arrays;

/** A number for each entity's slot, 0 until it is set. Only pages with one take room. */
final class SlotNumbers {
    private static final int[] NONE = {};

    private int[][] pages = {};

    int get(long entity) {
        int page = (int) entity >>> Page.SHIFT;
        return page < pages.length && Page.row(entity) < pages[page].length ? pages[page][Page.row(entity)] : 0;
    }

    /** For a living entity. */
    void set(long entity, int number, Storage storage) {
        int page = (int) entity >>> Page.SHIFT;
        if (page >= pages.length) {
            int known = pages.length;
            pages = Arrays.copyOf(pages, 2 * page + 1);
            Arrays.fill(pages, known, pages.length, NONE);
        }
        if (Page.row(entity) >= pages[page].length) {
            pages[page] = Arrays.copyOf(pages[page], storage.pageAt((int) entity).capacity);
        }
        pages[page][Page.row(entity)] = number;
    }

    void clear() {
        for (int[] rows : pages) {
            Arrays.fill(rows, 0);
        }
    }
}
