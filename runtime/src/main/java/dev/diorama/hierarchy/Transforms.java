package dev.diorama.hierarchy;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;

/** What a transform is relative to. */
final class Transforms {
    private Transforms() {}

    /** The slot that a transform is relative to: the parent if that has a transform, or else 0. */
    static int frame(Storage storage, int transform, int slot) {
        int parent = storage.parentLinks.parent(slot);
        return parent != 0 && storage.pageAt(parent).has(transform, Page.row(parent)) ? parent : 0;
    }

    /** Computes one row's world matrix from its cached local one and its frame's. One with no frame has it already. */
    static void place(Storage storage, PosePage poses, int row) {
        int at = row * PosePage.FLOATS;
        int frame = poses.frames[row];
        if (frame != 0) {
            float[] above = PosePage.of(storage.pageAt(frame)).world;
            Affine.multiply(above, Page.row(frame) * PosePage.FLOATS, poses.local, at, poses.world, at);
        }
    }
}
