package dev.diorama.internal.prefab;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Transform;
import dev.diorama.internal.format.Resources.Resource;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.Set;

/** What can be instantiated: a compiled prefab, or a scene lifted out under one root. */
public interface Instantiable {
    String guid();

    EntityBatch batch();

    Set<Resource> assets();

    /** Makes a copy and gives its entities, root first. The caller holds the hooks. */
    default long[] stamp(Storage storage, Owner owner) {
        return batch().stamp(storage, owner);
    }

    /** A scene, under a container of this name unless it has exactly one root. Its own instances stay instances. */
    static Instantiable of(StagedScene scene, String name) {
        record OfScene(String guid, EntityBatch batch, Set<Resource> assets) implements Instantiable {}

        Storage storage = scene.storage();
        long[] roots = Arrays.stream(storage.holdings.entitiesOf(scene.document.owner))
                .filter(entity -> storage.parentLinks.parentOf(entity) == 0)
                .toArray();
        long root = roots.length == 1
                ? roots[0]
                : new World(storage).spawn(EntityAttributes.named(name), Transform.at(0, 0, 0));
        for (long each : roots) {
            storage.parentLinks.setParent(each, each == root ? 0 : root);
        }
        long[] entities = storage.parentLinks.subtreeInOrder(root);
        TraitVersions.pinAll(storage, entities, scene.document.header(TraitVersions.KEY));
        return new OfScene(scene.document.owner.guid, new EntityBatch(storage, entities), scene.assets);
    }
}
