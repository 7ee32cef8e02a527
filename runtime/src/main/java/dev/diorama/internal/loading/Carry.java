package dev.diorama.internal.loading;

import dev.diorama.asset.AssetOwner;
import dev.diorama.core.Persistent;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.RowSet;
import dev.diorama.internal.write.AssetReferences;
import dev.diorama.scene.Scene;
import dev.diorama.spi.TraitType;
import dev.diorama.world.Filter;
import dev.diorama.world.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What outlives its scene: persistent entities and the assets that they use. They never move. A carried entity goes on
 * belonging to the scene that authored it, and is that scene's again when it returns.
 */
final class Carry {
    private final ProjectContext project;
    private final SceneList sceneList;
    private final Stagings stagings;
    private final Storage live;
    private final int persistent;
    /** Entities that may have come to name an asset that some other scene loaded. */
    private final List<Query> assetChanges = new ArrayList<>();

    Carry(ProjectContext project, SceneList sceneList, Stagings stagings) {
        this.project = project;
        this.sceneList = sceneList;
        this.stagings = stagings;
        this.live = sceneList.storage;
        this.persistent = live.registry.indexOf(Persistent.class);
        for (TraitType<?> type : live.registry.types()) {
            if (AssetReferences.holdsAssets(type)) {
                assetChanges.add(sceneList.world.query(
                        Filter.all().changed(type.valueClass()).includingInactive()));
            }
        }
    }

    /** The persistent subtrees of the scenes that are leaving. */
    RowSet select(Leaving leaving, Set<Owner> owners) {
        RowSet carried = new RowSet();
        if (!leaving.options().dropsPersistent && !owners.isEmpty()) {
            for (Page page : live.traits.pagesWith(persistent)) {
                selectIn(page, leaving, owners, carried);
            }
        }
        return carried;
    }

    private void selectIn(Page page, Leaving leaving, Set<Owner> owners, RowSet carried) {
        boolean mayBeReread = leaving.options().rereadsPersistent;
        long[] owned = page.rowsOf(owners);
        for (int word = 0; word < Page.WORDS; word++) {
            long rows = page.present(persistent, word) & owned[word];
            if (page.links == null && !mayBeReread) {
                carried.addAll(page, word, rows);
                continue;
            }
            for (; rows != 0; rows &= rows - 1) {
                int row = Bits.lowest(word, rows);
                if (page.parentId(row) == 0 && !(mayBeReread && isReread(leaving, page.entity(row)))) {
                    for (long entity : live.parentLinks.subtree(page.entity(row))) {
                        carried.add(entity);
                    }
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
    void settle(List<LoadedScene> dropped) {
        sceneList.departed.removeAll(dropped);
        for (LoadedScene scene : dropped) {
            boolean slept = scene.state == Scene.State.SLEEPING;
            scene.state = Scene.State.UNLOADED;
            scene.onItsOwn = false;
            if (live.holdings.hasAny(scene.owner())) {
                sceneList.departed.add(scene);
                if (slept) {
                    live.parentLinks.setAsleep(scene.owner(), false);
                }
            }
        }
        if (sceneList.assets.size() > 0) {
            assetChanges.forEach(query -> query.forEach(this::holdAssets));
        }
    }

    /** Gives the entity's scene a share in the cached assets that it names. */
    void holdAssets(long entity) {
        AssetReferences.ofEntity(live, entity, sceneList.of(live.owner(entity)).assets::retain);
    }

    /** Gives up a dropped scene's assets, but for those of its carried entities. */
    void releaseAssets(LoadedScene scene) {
        AssetOwner old = scene.assets;
        scene.assets = sceneList.assets.newOwner();
        if (sceneList.assets.size() > 0) {
            for (long entity : live.holdings.entitiesOf(scene.owner())) {
                holdAssets(entity);
            }
        }
        old.release();
    }

    /** Before staged scenes join: survivors shadow their copies there, and return to the scenes that authored them. */
    void admit(Staging staging) {
        for (StagedScene staged : staging.allStaged()) {
            staged.updateGuidsIn(live);
            staged.clashes.searchLive(live);
            if (!staged.clashes.isEmpty()) {
                staged.yieldTo(
                        live, staging.storage, guid -> sceneList.origins.isFrom(guid, staged.document.owner.guid));
            }
        }
        for (Staging.PlannedScene planned : staging.plan) {
            StagedScene staged = staging.staged(planned.scene());
            if (staged != null && !planned.scene().restored && !sceneList.remembered.isEmpty()) {
                // The level that this very swap has left may hold one.
                staged.setAside(
                        staging.storage,
                        sceneList.remembered.holdTakenFrom(
                                stagings, planned.scene().guid(), sceneList.origins));
            }
            for (LoadedScene former : new ArrayList<>(sceneList.departed)) {
                if (staged != null
                        && former != planned.scene()
                        && former.guid().equals(planned.scene().guid())) {
                    giveBack(former, planned.scene(), staged);
                }
            }
        }
    }

    private void giveBack(LoadedScene former, LoadedScene scene, StagedScene staged) {
        staged.reclaim(live, former.owner());
        if (sceneList.assets.size() > 0) {
            for (long entity : live.holdings.entitiesOf(former.owner())) {
                AssetReferences.ofEntity(live, entity, scene.assets::retain);
            }
        }
        TraitVersions.carry(
                live, live.holdings.entitiesOf(former.owner()), former.document, scene.document, project.migrations());
        live.holdings.handOver(former.owner(), scene.owner());
        sceneList.departed.remove(former);
        former.assets.release();
    }
}
