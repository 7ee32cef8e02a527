package dev.diorama.internal.storage;

import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.Bits;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Which scene owns each living row of a page. Most pages have one, and none has many. */
final class RowOwners {
    /** Owns every row that no other does. */
    private Owner main;

    private @Nullable Share others;

    private static final class Share {
        Owner scene;
        final long[] rows;

        @Nullable
        Share next;

        Share(Owner scene, long[] rows, @Nullable Share next) {
            this.scene = scene;
            this.rows = rows;
            this.next = next;
        }
    }

    RowOwners(Owner main) {
        this.main = main;
    }

    /** Becomes like another, in the room that it has. */
    void copyFrom(RowOwners other) {
        main = other.main;
        Share last = null;
        for (Share source = other.others; source != null; source = source.next) {
            Share share = last == null ? others : last.next;
            if (share == null) {
                share = new Share(source.scene, Bits.create(), null);
                link(last, share);
            }
            share.scene = source.scene;
            System.arraycopy(source.rows, 0, share.rows, 0, Page.WORDS);
            last = share;
        }
        link(last, null);
    }

    private void link(@Nullable Share before, @Nullable Share share) {
        if (before == null) {
            others = share;
        } else {
            before.next = share;
        }
    }

    /** The scene that owns every row, if one does. */
    @Nullable
    Owner sole() {
        return others == null ? main : null;
    }

    Owner of(int row) {
        for (Share share = others; share != null; share = share.next) {
            if (Bits.get(share.rows, row)) {
                return share.scene;
            }
        }
        return main;
    }

    /** Those of the living rows that some scenes own. */
    long[] rowsOf(Collection<Owner> scenes, long[] alive) {
        boolean withMain = scenes.contains(main);
        long[] rows = withMain ? Arrays.copyOf(alive, alive.length) : Bits.create();
        for (Share share = others; share != null; share = share.next) {
            boolean differs = scenes.contains(share.scene) != withMain;
            for (int word = 0; differs && word < Page.WORDS; word++) {
                rows[word] ^= share.rows[word] & alive[word];
            }
        }
        return rows;
    }

    /** Gives a row to a scene, and tells whether that scene is new here. */
    boolean set(int row, Owner scene) {
        boolean placed = scene == main;
        for (Share share = others; share != null; share = share.next) {
            Bits.put(share.rows, row, !placed && share.scene == scene);
            placed |= share.scene == scene;
        }
        if (!placed) {
            others = new Share(scene, Bits.create(), others);
            Bits.set(others.rows, row);
        }
        return !placed;
    }

    void replace(Owner former, Owner scene) {
        main = main == former ? scene : main;
        for (Share share = others; share != null; share = share.next) {
            share.scene = share.scene == former ? scene : share.scene;
        }
    }

    /** Forgets the scenes that own no living row. */
    void prune(long[] alive) {
        long[] rest = Arrays.copyOf(alive, alive.length);
        Share old = others;
        others = null;
        for (Share share = old; share != null; share = share.next) {
            if (share.scene != main && take(share.rows, rest)) {
                others = new Share(share.scene, share.rows, others);
            }
        }
        if (others != null && Bits.next(rest, 0) < 0) {
            main = others.scene;
            others = others.next;
        }
    }

    /** Clears some rows from {@code rest}, and tells whether it had any of them. */
    private static boolean take(long[] rows, long[] rest) {
        long any = 0;
        for (int word = 0; word < Page.WORDS; word++) {
            any |= rows[word] & rest[word];
            rest[word] &= ~rows[word];
        }
        return any != 0;
    }
}
