package dev.diorama.hierarchy;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.events.Changes;
import dev.diorama.internal.storage.events.Marks;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.spi.Columns;
import java.util.Arrays;

/**
 * World matrices between propagations, for entities too deep to climb from at every question. It remembers each matrix
 * that it works out until that entity or an ancestor changes, so posing a chain link by link takes linear time.
 */
final class DeepPoses {
    private final Storage storage;
    private final int transform;
    private final Changes.PoseReaders readers;
    private final LocalMatrices locals = new LocalMatrices(1);
    private final LongList slots = new LongList();
    private final float[] local = new float[PosePage.FLOATS];

    DeepPoses(Storage storage, int transform) {
        this.storage = storage;
        this.transform = transform;
        this.readers = storage.changes.openPoseReaders(transform);
    }

    /** Writes the matrix of a slot that has a transform into the start of {@code out}. */
    void read(int slot, float[] out) {
        forgetWhatChanged();
        int known = slot;
        for (; known != 0 && !isKnown(known); known = Transforms.frame(storage, transform, known)) {
            slots.add(known);
        }
        while (!slots.isEmpty()) {
            int below = (int) slots.removeLast();
            work(below, known);
            known = below;
        }
        System.arraycopy(matricesOf(slot), Page.row(slot) * PosePage.FLOATS, out, 0, PosePage.FLOATS);
    }

    private void work(int slot, int frame) {
        int at = Page.row(slot) * PosePage.FLOATS;
        locals.computeRow(storage.pageAt(slot), transform, Page.row(slot), local);
        if (frame == 0) {
            System.arraycopy(local, 0, matricesOf(slot), at, PosePage.FLOATS);
        } else {
            Affine.multiply(matricesOf(frame), Page.row(frame) * PosePage.FLOATS, local, 0, matricesOf(slot), at);
        }
        Bits.set(PosePage.of(storage.pageAt(slot)).knownDeep, Page.row(slot));
    }

    private float[] matricesOf(int slot) {
        PosePage poses = PosePage.of(storage.pageAt(slot));
        if (poses.deep.length < poses.world.length) {
            poses.deep = Arrays.copyOf(poses.deep, poses.world.length);
        }
        return poses.deep;
    }

    private boolean isKnown(int slot) {
        return storage.pageAt(slot).poses instanceof PosePage poses && Bits.get(poses.knownDeep, Page.row(slot));
    }

    private void forgetWhatChanged() {
        Columns<?>[] byPage = storage.traits.columnsByPage(transform);
        for (int index = 0; index < byPage.length; index++) {
            if (byPage[index] != null) {
                Page page = storage.pageAt(index << Page.SHIFT);
                forget(page, storage.changes.collect(page, readers.written()));
                forget(page, storage.changes.collect(page, readers.relinked()));
            }
        }
    }

    private void forget(Page page, Marks marks) {
        if (!marks.mayHaveAny) {
            return;
        }
        for (int row = Bits.next(marks.rows, 0); row >= 0; row = Bits.next(marks.rows, row + 1)) {
            forgetSubtree(page.slot(row));
        }
        if (!storage.changes.isBeingWritten(transform)) {
            Arrays.fill(marks.rows, 0);
            marks.mayHaveAny = false;
        }
    }

    /** Nothing below a node that is not known is known, unless that node has just gained its transform. */
    private void forgetSubtree(int top) {
        slots.add(top);
        while (!slots.isEmpty()) {
            int slot = (int) slots.removeLast();
            Bits.clear(PosePage.of(storage.pageAt(slot)).knownDeep, Page.row(slot));
            for (int child = storage.parentLinks.firstChild(slot);
                    child != 0;
                    child = storage.parentLinks.nextSibling(child)) {
                if (isKnown(child)) {
                    slots.add(child);
                }
            }
        }
    }
}
