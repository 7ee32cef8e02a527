package dev.diorama.internal.storage.events;

import dev.diorama.internal.storage.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What each reader had yet to see of one page. The caches of world matrices keep their own marks through a rollback. */
public final class MarksImage {
    private final List<Marks> originals = new ArrayList<>();
    private final List<Marks> copies = new ArrayList<>();

    public void take(Page page) {
        originals.clear();
        for (Marks marks : page.marks) {
            if (marks != null && !marks.reader.feedsPoses) {
                if (copies.size() == originals.size()) {
                    copies.add(new Marks(marks.reader));
                }
                copy(marks, copies.get(originals.size()));
                originals.add(marks);
            }
        }
    }

    private static void copy(Marks from, Marks to) {
        System.arraycopy(from.rows, 0, to.rows, 0, Page.WORDS);
        to.mayHaveAny = from.mayHaveAny;
    }

    public void restore(Page page) {
        for (int slot = 0; slot < page.marks.length; slot++) {
            Marks marks = page.marks[slot];
            page.marks[slot] = marks != null && marks.reader.feedsPoses ? marks : null;
        }
        for (int at = 0; at < originals.size(); at++) {
            Marks marks = originals.get(at);
            if (marks.reader.isOpen) {
                if (marks.reader.slot >= page.marks.length) {
                    page.marks = Arrays.copyOf(page.marks, marks.reader.slot + 1);
                }
                copy(copies.get(at), marks);
                page.marks[marks.reader.slot] = marks;
            }
        }
    }
}
