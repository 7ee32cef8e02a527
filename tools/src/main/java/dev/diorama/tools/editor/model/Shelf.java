package dev.diorama.tools.editor.model;

import dev.diorama.internal.Facades;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.tools.editor.image.EntityImage;
import dev.diorama.tools.editor.image.EntityImages;
import dev.diorama.world.World;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What a file cannot say of a scene that is out of the world, and history relies on.
 *
 * @param orders each entity's place among the others, the deleted included
 * @param images of the entities that steps have changed
 */
record Shelf(Map<String, Long> orders, Map<String, EntityImage> images) {
    static Shelf of(World world, Owner scene, Set<String> touched) {
        Storage storage = Facades.inside(world);
        Map<String, Long> orders = new HashMap<>();
        LongList changed = new LongList();
        for (long entity : storage.holdings.entitiesOf(scene)) {
            String guid = world.guid(entity);
            if (!storage.isMember(entity)) {
                orders.put(guid, storage.order(entity));
            }
            if (touched.contains(guid)) {
                changed.add(entity);
            }
        }
        return new Shelf(orders, imagesIn(storage, scene).take(changed.toArray()));
    }

    private static EntityImages imagesIn(Storage storage, Owner scene) {
        return new EntityImages(storage, Map.of("", scene));
    }

    void restore(World world, Owner scene) {
        Storage storage = Facades.inside(world);
        Map<String, EntityImage> loaded = of(world, scene, images.keySet()).images;
        // Where a prefab has changed meanwhile, the load knows better.
        loaded.entrySet()
                .removeIf(now -> !now.getValue().hasPrefabOf(Objects.requireNonNull(images.get(now.getKey()))));
        Map<String, EntityImage> wanted = new LinkedHashMap<>(images);
        wanted.keySet().retainAll(loaded.keySet());
        imagesIn(storage, scene).apply(loaded, wanted);

        for (long entity : storage.holdings.entitiesOf(scene)) {
            Long order = orders.get(world.guid(entity));
            if (order != null && !storage.isMember(entity)) {
                storage.setOrder(entity, order);
            }
        }
    }
}
