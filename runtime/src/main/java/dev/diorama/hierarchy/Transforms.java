package dev.diorama.hierarchy;

import dev.diorama.core.TransformTrait;
import dev.diorama.core.TransformView;
import dev.diorama.world.storage.Page;
import dev.diorama.world.storage.Storage;

/** Where transforms are in a page, and whom they are relative to. */
final class Transforms {
    private Transforms() {}

    static TransformView view(Page page, int transform) {
        return new TransformView((TransformTrait.Storage) page.columnsFor(transform));
    }

    /** The slot that a transform is relative to: the parent if that has a transform, or else 0. */
    static int frame(Storage storage, int transform, int slot) {
        int parent = storage.family.parent(slot);
        return parent != 0 && storage.pageAt(parent).has(transform, Page.row(parent)) ? parent : 0;
    }
}
