package dev.diorama.scene;

import dev.diorama.core.Persistent;
import dev.diorama.serialize.AssetReferences;
import dev.diorama.serialize.Instances;
import dev.diorama.world.World;
import dev.diorama.world.storage.Storage;
import java.util.Arrays;
import java.util.Comparator;

/** Changes which scene an entity belongs to, and whether it outlives that scene. */
final class Ownership {
    private Ownership() {}

    static String markPersistent(Backstage backstage, long entity) {
        if (backstage.graph.parent(entity) != World.NONE) {
            throw new IllegalArgumentException("Only a root can be persistent; its descendants come with it.");
        }
        backstage.world.add(entity, Persistent.class);
        return backstage.world.guid(entity);
    }

    static void move(Backstage backstage, long root, Scene scene) {
        Storage storage = backstage.storage;
        // What is left of a carried entity's scene can take more, as when the player picks something up.
        if (!backstage.roster.departed.contains(scene)) {
            scene.requireLoaded();
        }
        storage.beginStructuralChange();
        if (storage.owner(root) == scene.owner()) {
            return;
        }
        long instance = new Instances(storage).rootOf(root);
        if (instance != World.NONE && instance != root) {
            throw new IllegalArgumentException(
                    "A member of a prefab instance stays in its scene. Move the instance's root.");
        }
        if (backstage.graph.parent(root) != World.NONE) {
            backstage.graph.setParent(root, World.NONE);
        }
        Arrays.stream(storage.family.subtree(root))
                .boxed()
                .sorted(Comparator.comparingLong(storage::order))
                .forEach(entity -> {
                    storage.holdings.move(entity, scene.owner());
                    // Members of instances keep the order that their prefab gives them.
                    if (storage.order(entity) >= 0) {
                        storage.spawner.orderLast(entity);
                    }
                    AssetReferences.ofEntity(storage, entity, scene.assets::retain);
                });
        storage.family.refreshActivity(root);
    }
}
