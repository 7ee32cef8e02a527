package dev.diorama.internal.scenes;

import dev.diorama.core.Persistent;
import dev.diorama.core.Transform;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.Facades;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.storage.ParentLinks;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Custody;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.AssetReferences;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4f;

/**
 * Which scene an entity belongs to. What is carried belongs to the scene of the persistent root above it, loaded or
 * not; anything else must belong to a loaded one, or the next swap would lose it.
 */
public final class Ownership implements Custody {
    private final ProjectContext project;
    private final SceneList sceneList;
    private final Storage storage;
    private final int persistent;

    public Ownership(ProjectContext project, SceneList sceneList) {
        this.project = project;
        this.sceneList = sceneList;
        this.storage = sceneList.storage;
        this.persistent = storage.registry.indexOf(Persistent.class);
        storage.custody = this;
        storage.traits.afterRemoval(persistent, this::stopCarrying);
    }

    public String markPersistent(long entity) {
        if (sceneList.graph.parent(entity) != World.NONE) {
            throw new IllegalArgumentException("Only a root can be persistent; its descendants come with it.");
        }
        sceneList.world.add(entity, Persistent.class);
        return sceneList.world.guid(entity);
    }

    @Override
    public Owner destinationOf(long child, long parent) {
        Owner present = storage.owner(child);
        if (storage.isDying(child)) {
            return present;
        }
        if (parent != World.NONE) {
            Owner other = storage.owner(parent);
            return other != present && (isCarried(child) || isCarried(parent) || sceneList.away(present) != null)
                    ? other
                    : present;
        }
        boolean isPutDown =
                sceneList.away(present) != null && !storage.traits.has(child, persistent) && isCarried(child);
        return isPutDown ? storage.primary() : present;
    }

    private boolean isCarried(long entity) {
        return storage.traits.has(storage.parentLinks.rootOf(entity), persistent);
    }

    private void stopCarrying(long root) {
        if (storage.isAlive(root)
                && sceneList.away(storage.owner(root)) != null
                && storage.parentLinks.parentOf(root) == World.NONE
                && !isCarried(root)) {
            move(root, sceneList.of(storage.primary()));
        }
    }

    /** Gives the primary whatever a scene that is not loaded has besides what is carried. */
    public void adoptStrays() {
        Set<Owner> away = new HashSet<>();
        for (LoadedScene scene : sceneList.departed) {
            if (!scene.onItsOwn && scene.owner() != storage.primary()) {
                away.add(scene.owner());
            }
        }
        long[] strays = away.isEmpty() ? new long[0] : storage.holdings.rootsWithout(persistent, away);
        if (strays.length > 0) {
            Arrays.stream(inOrder(strays)).forEach(this::stopCarrying);
        }
    }

    /** Makes a subtree a root of a scene. */
    public void move(long root, LoadedScene scene) {
        if (!sceneList.departed.contains(scene)) {
            scene.requireLoaded();
        }
        storage.beginStructuralChange();
        if (storage.owner(root) == scene.owner() || storage.isDying(root)) {
            return;
        }
        sceneList.runner.asOneChange(() -> {
            if (sceneList.graph.parent(root) != World.NONE) {
                sceneList.graph.setParent(root, World.NONE);
            }
            // An activation hook may have had other plans.
            if (storage.isAlive(root)
                    && sceneList.graph.parent(root) == World.NONE
                    && storage.owner(root) != scene.owner()) {
                handOver(storage.parentLinks.subtree(root), sceneList.of(storage.owner(root)), scene);
                storage.parentLinks.refreshActivity(root);
            }
        });
        // A carried player's scene takes an item that is about to be put under the player.
        if (sceneList.away(scene.owner()) != null) {
            sceneList.world.defer(() -> stopCarrying(root));
        }
    }

    /** Moves some entities to a loaded scene, and none of their other descendants. */
    public void moveJust(LoadedScene scene, Set<Long> entities) {
        separate(sceneList.world, entities);
        Map<Owner, LongList> byScene = new LinkedHashMap<>();
        entities.forEach(entity -> byScene.computeIfAbsent(storage.owner(entity), unused -> new LongList())
                .add(entity));
        byScene.forEach((owner, going) -> handOver(going.toArray(), sceneList.of(owner), scene));
        entities.forEach(storage.parentLinks::refreshActivity);
    }

    /** Cuts every tie of parent and child between some entities and the others. Each stays in its scene. */
    public static void separate(World world, Set<Long> entities) {
        ParentLinks parentLinks = Facades.inside(world).parentLinks;
        for (long entity : entities) {
            Arrays.stream(parentLinks.children(entity))
                    .filter(child -> !entities.contains(child))
                    .forEach(child -> makeRoot(world, child));
            if (!entities.contains(parentLinks.parentOf(entity))) {
                makeRoot(world, entity);
            }
        }
    }

    private static void makeRoot(World world, long entity) {
        Matrix4f pose =
                world.has(entity, Transform.class) ? SceneGraph.of(world).worldMatrix(entity, new Matrix4f()) : null;
        if (Facades.inside(world).parentLinks.parentOf(entity) != World.NONE) {
            Facades.inside(world).parentLinks.setParent(entity, World.NONE);
            if (pose != null && world.has(entity, Transform.class)) {
                SceneGraph.of(world).setWorldMatrix(entity, pose);
            }
        }
    }

    @Override
    public void handOver(long root, Owner owner) {
        LoadedScene from = sceneList.of(storage.owner(root));
        // Following the player, as a camera does, is no edit of the level.
        from.document.keepIfTransient(storage, root, project.migrations());
        handOver(storage.parentLinks.subtree(root), from, sceneList.of(owner));
    }

    private void handOver(long[] entities, LoadedScene from, LoadedScene to) {
        Owner owner = to.owner();
        long[] subtree = inOrder(entities);
        for (long entity : subtree) {
            if (storage.isFromFile(entity)) {
                sceneList.origins.noteIfNew(
                        sceneList.world.guid(entity), new Origins.Origin(from.guid(), storage.order(entity)));
            }
        }
        new Instances(storage).splitOff(subtree);
        TraitVersions.carry(storage, subtree, from.document, to.document, project.migrations());
        to.document.makeRoomFor(storage, subtree);
        for (long entity : subtree) {
            storage.holdings.move(entity, owner);
            // Members of instances keep the order that their prefab gives them.
            if (!storage.isMember(entity)) {
                storage.spawner.orderLast(entity);
            }
            AssetReferences.ofEntity(storage, entity, to.assets::retain);
        }
    }

    /** As siblings go when their {@code sortOrder} is equal. */
    private long[] inOrder(long[] entities) {
        return Arrays.stream(entities)
                .boxed()
                .sorted(Comparator.<Long, Boolean>comparing(entity -> !storage.isMember(entity))
                        .thenComparingLong(storage::order)
                        .thenComparing(sceneList.world::guid))
                .mapToLong(Long::longValue)
                .toArray();
    }
}
