package dev.diorama.hierarchy;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.LongList;
import org.jspecify.annotations.Nullable;

/**
 * Gives one entity's world matrix as it is now, between propagations. It recomputes only the stale end of the entity's
 * ancestry and leaves the cache and the marks alone, so that asking after every write stays cheap.
 */
final class CurrentPoses {
    /** Deeper than this, keeping answers is cheaper than a climb for every question. */
    private static final int LONGEST_CLIMB = 64;

    private final Propagation propagation;
    private final Storage storage;
    private final int transform;
    private final LocalMatrices locals = new LocalMatrices(1);
    private final LongList ancestry = new LongList();
    private final float[] local = new float[PosePage.FLOATS];
    private final float[] result = new float[PosePage.FLOATS];
    private @Nullable DeepPoses deep;

    CurrentPoses(Propagation propagation) {
        this.propagation = propagation;
        this.storage = propagation.storage;
        this.transform = propagation.transform;
    }

    /** The matrix of a slot that has a transform, valid until the next call. */
    float[] of(int slot) {
        ancestry.truncate(0);
        int highestStale = -1;
        for (int above = slot; above != 0; above = Transforms.frame(storage, transform, above)) {
            if (ancestry.size() == LONGEST_CLIMB) {
                if (deep == null) {
                    deep = new DeepPoses(storage, transform);
                }
                deep.read(slot, result);
                return result;
            }
            int parent = storage.parentLinks.parent(above);
            if (propagation.isMarked(above) || (parent != 0 && propagation.isMarked(parent))) {
                highestStale = ancestry.size();
            }
            ancestry.add(above);
        }
        if (highestStale < 0) {
            return cached(slot);
        }
        int next = highestStale;
        if (highestStale + 1 < ancestry.size()) {
            cached((int) ancestry.get(highestStale + 1));
        } else {
            computeLocal((int) ancestry.get(next--), result);
        }
        for (; next >= 0; next--) {
            computeLocal((int) ancestry.get(next), local);
            Affine.multiply(result, 0, local, 0, result, 0);
        }
        return result;
    }

    private float[] cached(int slot) {
        float[] world = PosePage.of(storage.pageAt(slot)).world;
        System.arraycopy(world, Page.row(slot) * PosePage.FLOATS, result, 0, PosePage.FLOATS);
        return result;
    }

    private void computeLocal(int slot, float[] out) {
        locals.computeRow(storage.pageAt(slot), transform, Page.row(slot), out);
    }
}
