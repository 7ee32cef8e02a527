package dev.diorama.scene;

import dev.diorama.asset.AssetOwner;
import dev.diorama.asset.MissingAsset;
import dev.diorama.core.Transform;
import dev.diorama.core.TransformRef;
import dev.diorama.internal.format.Resources.Resource;
import dev.diorama.internal.prefab.Instantiable;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.RowSet;
import dev.diorama.world.HookCause;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/**
 * A prefab or a scene, compiled and with its assets loaded, ready to be stamped out. Closing it gives those assets up;
 * scenes that hold instances keep their own share.
 */
public final class Prefab implements AutoCloseable {
    private final SceneList sceneList;
    private Instantiable instantiable;
    private AssetOwner assets;
    private List<MissingAsset> missingAssets;
    private @Nullable AssetOwner lastSharedWith;
    boolean closed;

    Prefab(SceneList sceneList, Instantiable instantiable, AssetOwner assets, List<MissingAsset> missingAssets) {
        this.sceneList = sceneList;
        this.instantiable = instantiable;
        this.assets = assets;
        this.missingAssets = missingAssets;
    }

    /** Becomes what another load of its file gave. */
    void take(Prefab fresh) {
        AssetOwner old = assets;
        instantiable = fresh.instantiable;
        assets = fresh.assets;
        missingAssets = fresh.missingAssets;
        lastSharedWith = null;
        (closed ? assets : old).release();
    }

    /** The file's id. */
    public String guid() {
        return instantiable.guid();
    }

    /** The assets and nested prefabs that could not be had. */
    public List<MissingAsset> missingAssets() {
        return missingAssets;
    }

    /** Makes an instance in the primary scene, and gives its root. */
    public long instantiate() {
        return instantiate(Placement.asAuthored());
    }

    /** Makes an instance with a pose, and gives its root these traits before any add hook runs. */
    public long instantiate(Transform pose, Record... traits) {
        return instantiate(Placement.at(pose).initialisedBy(root -> {
            for (Record trait : traits) {
                sceneList.world.set(root, trait);
            }
        }));
    }

    /** Makes an instance by copying columns, and gives its root. Add hooks run once it is whole and placed. */
    public long instantiate(Placement placement) {
        if (closed) {
            throw new IllegalStateException("The prefab " + guid() + " is closed. Load it again.");
        }
        Storage storage = sceneList.storage;
        LoadedScene scene = sceneFor(placement);
        shareAssetsWith(scene.assets);
        int held = storage.hooks.hold();
        long root = World.NONE;
        boolean whole = false;
        try {
            boolean refersOutside = instantiable.batch().refersOutside();
            long[] members = instantiable.stamp(storage, scene.owner());
            root = members[0];
            place(root, placement);
            if (refersOutside) {
                storage.references.bind(members);
            }
            storage.hooks.explain(held, (member, trait) -> HookCause.SPAWNED);
            int stamped = storage.hooks.hold();
            try {
                placement.initialiser.accept(root);
                if (storage.hooks.anyQueued(stamped)) {
                    RowSet instance = new RowSet();
                    Arrays.stream(members).forEach(instance::add);
                    storage.hooks.explain(
                            stamped, (entity, trait) -> instance.contains(entity) ? HookCause.SPAWNED : null);
                }
            } finally {
                storage.hooks.release(stamped);
            }
            whole = true;
            return root;
        } finally {
            if (!whole) {
                sceneList.world.destroy(root);
            }
            storage.hooks.release(held);
        }
    }

    private LoadedScene sceneFor(Placement placement) {
        Storage storage = sceneList.storage;
        if (placement.parent != World.NONE) {
            storage.parentLinks.requireLasting(placement.parent);
            return sceneList.of(storage.owner(placement.parent));
        }
        if (placement.scene != null) {
            placement.scene.requireLoaded();
            return placement.scene;
        }
        return sceneList.of(storage.primary());
    }

    private void shareAssetsWith(AssetOwner scene) {
        if (scene != lastSharedWith) {
            for (Resource asset : instantiable.assets()) {
                scene.retain(asset.type(), asset.reference());
            }
            lastSharedWith = scene;
        }
    }

    private void place(long root, Placement placement) {
        if (placement.parent != World.NONE) {
            sceneList.storage.parentLinks.setParent(root, placement.parent);
        }
        if (placement.name != null) {
            sceneList.graph.setName(root, placement.name);
        }
        Transform pose = placement.pose;
        if (pose == null) {
            return;
        }
        sceneList.world.add(root, Transform.class);
        boolean converts = placement.worldSpace && placement.parent != World.NONE;
        if (placement.positionOnly && converts) {
            sceneList.graph.setWorldPosition(root, pose.x(), pose.y(), pose.z());
        } else if (placement.positionOnly) {
            TransformRef.of(sceneList.world, root).x(pose.x()).y(pose.y()).z(pose.z());
        } else if (converts) {
            sceneList.graph.setWorldMatrix(
                    root,
                    new Matrix4f()
                            .translation(pose.x(), pose.y(), pose.z())
                            .rotateXYZ(pose.rx(), pose.ry(), pose.rz())
                            .scale(pose.sx(), pose.sy(), pose.sz()));
        } else {
            TransformRef.of(sceneList.world, root).set(pose);
        }
    }

    @Override
    public void close() {
        closed = true;
        assets.release();
    }
}
