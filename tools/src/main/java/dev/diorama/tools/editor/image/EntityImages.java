package dev.diorama.tools.editor.image;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.write.ReferenceNames;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.WorldEntity;
import dev.diorama.internal.write.WritableEntity;
import dev.diorama.spi.Columns;
import dev.diorama.tools.editor.image.EntityImage.Membership;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes images of a world's entities, and carries the difference between two sets of images into it. The cost follows
 * the number of images, not the size of the world.
 */
public final class EntityImages {
    final Storage storage;
    final TraitWriter writer;
    final Map<String, Owner> scenes;

    private final IdentityHashMap<Owner, String> sceneNames = new IdentityHashMap<>();

    /** {@code scenes} gives each scene a name that it has in every world that the images go to. */
    public EntityImages(Storage storage, Map<String, Owner> scenes) {
        this.storage = storage;
        this.writer = new TraitWriter(storage.registry);
        this.scenes = scenes;
        scenes.forEach((name, owner) -> sceneNames.put(owner, name));
    }

    /** By guid, the images of those of the entities that are alive and in one of the named scenes. */
    public Map<String, EntityImage> take(long... entities) {
        Map<String, EntityImage> images = new LinkedHashMap<>();
        IdentityHashMap<Instance, Membership> memberships = new IdentityHashMap<>();
        ReferenceNames spelling = new ReferenceNames(storage, Set.of());
        for (long entity : entities) {
            String scene = storage.isAlive(entity) ? sceneNames.get(storage.owner(entity)) : null;
            if (scene != null) {
                Instance instance = Instance.of(storage, entity);
                images.put(
                        guidOf(entity),
                        new EntityImage(
                                scene,
                                guidOf(storage.parentLinks.parentOf(entity)),
                                storage.order(entity),
                                columnsOf(new WorldEntity(storage, spelling, entity)),
                                PreservedData.of(storage, entity),
                                instance == null ? null : memberships.computeIfAbsent(instance, this::membershipOf)));
            }
        }
        return images;
    }

    /**
     * Does to the world what differs between two sets of images, and nothing else: other fields, runtime-only ones and
     * handles stay. A guid that only {@code from} has is destroyed, and references to it wait for its return. One that
     * only {@code to} has is made. One that both have and the world lacks is passed over.
     */
    public void apply(Map<String, EntityImage> from, Map<String, EntityImage> to) {
        new ImageTransfer(this, from, to).run();
    }

    long find(String guid) {
        return guid.isEmpty() ? 0 : storage.guids.find(Guid.of(guid));
    }

    private String guidOf(long entity) {
        return storage.isAlive(entity) ? storage.guids.of(entity).toString() : "";
    }

    private Membership membershipOf(Instance instance) {
        return new Membership(
                instance.compiled(),
                Arrays.stream(instance.members()).mapToObj(this::guidOf).toList());
    }

    private ObjectNode columnsOf(WritableEntity entity) {
        ObjectNode traits = writer.treeOfAll(new WritableEntity() {
            @Override
            public @Nullable Columns<?> columns(int trait) {
                return entity.columns(trait);
            }

            @Override
            public int row(int trait) {
                return entity.row(trait);
            }

            @Override
            public boolean isActive() {
                return entity.isActive();
            }

            @Override
            public Object spell(long stored) {
                return entity.spell(stored);
            }
        });
        JsonTrees.objectIn(traits, TraitWriter.ATTRIBUTES).remove(Set.of("guid", "parentId"));
        return traits;
    }
}
