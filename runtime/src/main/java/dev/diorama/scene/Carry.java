package dev.diorama.scene;

import dev.diorama.asset.AssetOwner;
import dev.diorama.core.Persistent;
import dev.diorama.serialize.AssetReferences;
import dev.diorama.serialize.StagedScene;
import dev.diorama.trait.TraitType;
import dev.diorama.world.Filter;
import dev.diorama.world.Query;
import dev.diorama.world.storage.Bits;
import dev.diorama.world.storage.LongList;
import dev.diorama.world.storage.Owner;
import dev.diorama.world.storage.Page;
import dev.diorama.world.storage.Storage;
import java.util.ArrayList;
import java.util.List;

/**
 * What outlives its scene: persistent entities and the assets that they use. They never move. A carried entity goes on
 * belonging to the scene that authored it, and is that scene's again when it returns.
 */
final class Carry {
    private final Backstage backstage;
    private final Storage live;
    private final Roster roster;
    /** Entities that may have come to name an asset that some other scene loaded. */
    private final List<Query> assetChanges = new ArrayList<>();

    Carry(Backstage backstage) {
        this.backstage = backstage;
        this.live = backstage.storage;
        this.roster = backstage.roster;
        for (TraitType<?> type : live.registry.types()) {
            if (AssetReferences.holdsAssets(type)) {
                assetChanges.add(backstage.world.query(
                        Filter.all().changed(type.valueClass()).includingInactive()));
            }
        }
    }

    /** The persistent subtrees of the scenes that are leaving. */
    long[] select(Leaving leaving, List<Owner> owners) {
        LongList carried = new LongList();
        int persistent = live.registry.indexOf(Persistent.class);
        for (Page page : live.pages()) {
            if (page != null && page.columns[persistent] != null && !leaving.options().dropsPersistent) {
                selectIn(page, persistent, leaving, owners, carried);
            }
        }
        return carried.toArray();
    }

    /** Swaps are too rare for the JIT to optimise this, so it makes few calls per entity. */
    private void selectIn(Page page, int persistent, Leaving leaving, List<Owner> owners, LongList carried) {
        boolean mayBeReread = leaving.options().rereadsPersistent;
        Owner owner = null;
        boolean leaves = false;
        for (int word = 0; word < Page.WORDS; word++) {
            for (long rows = page.present(persistent, word); rows != 0; rows &= rows - 1) {
                int row = Bits.lowest(word, rows);
                if (page.owner(row) != owner) {
                    owner = page.owner(row);
                    leaves = owners.contains(owner);
                }
                long root = page.entity(row);
                if (!leaves || (mayBeReread && isReread(leaving, root))) {
                    continue;
                }
                if (page.links == null) {
                    carried.add(root);
                } else if (page.parentId(row) == 0) {
                    live.family.collect(root, carried, entity -> true);
                }
            }
        }
    }

    private boolean isReread(Leaving leaving, long root) {
        Staging staging = leaving.staging();
        if (staging == null) {
            return false;
        }
        long fresh = staging.storage.guids.find(live.guids.of(root));
        return fresh != 0 && staging.storage.owner(fresh).guid.equals(live.owner(root).guid);
    }

    /** After a drop: notes which of the scenes still own something, and lets the survivors hold their assets. */
    void settle(List<Scene> dropped) {
        roster.departed.removeAll(dropped);
        for (Scene scene : dropped) {
            boolean slept = scene.state == Scene.State.SLEEPING;
            scene.state = Scene.State.UNLOADED;
            if (live.owns(scene.owner())) {
                roster.departed.add(scene);
                if (slept) {
                    live.family.setAsleep(scene.owner(), false);
                }
            }
        }
        if (backstage.assets.size() > 0) {
            assetChanges.forEach(query -> query.forEach(this::holdAssets));
        }
    }

    /** Gives the entity's scene a share in the cached assets that it names. */
    void holdAssets(long entity) {
        AssetReferences.ofEntity(live, entity, roster.of(live.owner(entity)).assets::retain);
    }

    /** Gives up a dropped scene's assets, but for those of its carried entities. */
    void releaseAssets(Scene scene) {
        AssetOwner old = scene.assets;
        scene.assets = backstage.assets.newOwner();
        if (backstage.assets.size() > 0) {
            for (long entity : live.ownedBy(scene.owner())) {
                holdAssets(entity);
            }
        }
        old.release();
    }

    /** Before staged scenes join: survivors shadow their copies there, and return to the scenes that authored them. */
    void admit(Staging staging) {
        for (StagedScene staged : staging.allStaged()) {
            staged.clashes.searchLive(live);
            staged.yieldTo(live, staging.storage);
        }
        for (Staging.Cast cast : staging.cast) {
            StagedScene staged = staging.staged(cast.scene());
            for (Scene former : List.copyOf(roster.departed)) {
                if (staged != null
                        && former != cast.scene()
                        && former.guid().equals(cast.scene().guid())) {
                    giveBack(former, cast.scene(), staged);
                }
            }
        }
    }

    private void giveBack(Scene former, Scene scene, StagedScene staged) {
        for (long entity : live.ownedBy(former.owner())) {
            live.setOwner(entity, scene.owner());
            staged.reclaim(live, entity);
            if (backstage.assets.size() > 0) {
                AssetReferences.ofEntity(live, entity, scene.assets::retain);
            }
        }
        roster.departed.remove(former);
        live.guids.close(former.owner());
        former.assets.release();
    }
}
