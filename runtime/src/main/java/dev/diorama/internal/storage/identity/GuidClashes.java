package dev.diorama.internal.storage.identity;

import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Finds the entities of a staged scene whose guids other entities already have. Scene tables never change, so most of
 * the search runs on the worker and the swap only confirms what it found.
 */
public final class GuidClashes {
    private final Owner scene;
    private final List<Owner> searched = new ArrayList<>();
    private final LongList suspects = new LongList();

    public GuidClashes(Owner scene) {
        this.scene = scene;
    }

    /** Compares with other scenes. Safe on any thread. */
    public void search(List<Owner> others) {
        for (Owner other : others) {
            if (other != scene && !searched.contains(other)) {
                searched.add(other);
                scene.guids.forEachShared(other.guids, suspects::add);
            }
        }
    }

    /** Adds the entities whose guids this very run minted, which no table holds. Safe on the staging's thread. */
    public void searchMinted(Storage staging) {
        for (long entity : staging.holdings.entitiesOf(scene)) {
            if (staging.guids.looksMinted(entity)) {
                suspects.add(entity);
            }
        }
    }

    /** Adds what only a world's own thread may look at: scenes that have come since, and guids given at run time. */
    public void searchLive(Storage live) {
        search(live.guids.scenes);
        live.guids.deriveAll();
        if (live.guids.loose.size() > 0) {
            scene.guids.forEachShared(live.guids.loose, suspects::add);
        }
    }

    public boolean isEmpty() {
        return suspects.isEmpty();
    }

    /** Gives each staged entity that may clash. */
    public void forEachSuspect(Storage staging, LongConsumer action) {
        for (int at = 0; at < suspects.size(); at++) {
            long entity = staging.entityAt((int) suspects.get(at));
            if (staging.isAlive(entity) && staging.owner(entity) == scene) {
                action.accept(entity);
            }
        }
    }
}
