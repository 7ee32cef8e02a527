package dev.diorama.tools.editor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.scene.Placement;
import dev.diorama.scene.Prefab;
import dev.diorama.scene.Scene;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.history.InstanceRefresh;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Commands on prefab instances. */
public final class PrefabCommands {
    /** The fields of a root that tell one instance from another, and so are neither reverted nor applied. */
    private static final Map<String, List<String>> PLACE = Map.of(
            "EntityAttributes", List.of("name", "sortOrder", "editorFolder"),
            "Transform", List.of("x", "y", "z", "rx", "ry", "rz"));

    private PrefabCommands() {}

    /** Places an instance: under a parent, or if that is empty as a root of the scene. */
    public static Command place(String prefab, String scenePath, String parentGuid) {
        return new Command("Place a prefab", tx -> {
            long parent = parentGuid.isEmpty() ? World.NONE : tx.entity(parentGuid);
            Scene scene = parent == World.NONE ? tx.scene(scenePath) : tx.scenes.sceneOf(parent);
            tx.requireEditable(scene);
            Placement anywhere = Placement.asAuthored();
            try (Prefab loaded = tx.scenes.await(tx.scenes.prefabs().load(prefab))) {
                tx.created(loaded.instantiate(parent == World.NONE ? anywhere.in(scene) : anywhere.under(parent)));
            }
        });
    }

    /** Gives one field of a member the prefab's value again. */
    public static Command revertField(String guid, String trait, String field) {
        return new Command("Revert " + trait + "." + field, tx -> {
            long member = tx.entity(guid);
            tx.touch(member);
            new Instances(Facades.inside(tx.world)).revert(member, trait, field);
        });
    }

    /** Makes the instance that an entity is part of what its prefab says, but for the root's name and place. */
    public static Command revert(String guid) {
        return new Command("Revert the instance", tx -> {
            long root = rootOf(tx, guid);
            ObjectNode place = placeOf(tx, root);
            tx.touch(tx.edits.reachOf(root));
            long fresh = tx.edits.restamp(root);
            tx.created(fresh);
            putInPlace(tx, fresh, place);
        });
    }

    /** Writes an instance, but for the root's name and place, over its prefab's file at once. The others follow. */
    public static Command apply(String guid) {
        return new Command("Apply to the prefab", tx -> {
            long root = rootOf(tx, guid);
            String prefab = tx.edits.prefabOf(root);
            AssetEntry file = tx.scenes.assets().manifest().find(prefab);
            if (file == null) {
                throw Refusals.of("missing-prefab", "No prefab has the id \"" + prefab + "\" any more.");
            }
            long[] reach = tx.edits.reachOf(root);
            if (holdsStrayMember(tx, reach)) {
                throw Refusals.edit("A member of another instance has been moved into this one. Move it out first.");
            }
            tx.touch(reach);
            // What becomes a member takes a member's guid, and references to it follow.
            tx.touch(tx.edits.referrersOf(Arrays.copyOfRange(reach, 1, reach.length)));
            ObjectNode place = placeOf(tx, root);
            place.forEachEntry((trait, fields) -> {
                if (tx.edits.inherited(root, trait) instanceof ObjectNode inherited) {
                    tx.edits.merge(
                            root,
                            trait,
                            inherited.retain(fields.propertyStream()
                                    .map(Map.Entry::getKey)
                                    .toList()));
                }
            });
            tx.rewrite(file.path(), () -> tx.scenes.prefabs().save(root, file.path()));
            tx.expect(Arrays.stream(reach).mapToObj(tx.world::guid).toList());
            putInPlace(tx, root, place);
            InstanceRefresh.run(tx, root);
        });
    }

    /** The root's overrides of its name and place, by trait. */
    private static ObjectNode placeOf(Transaction tx, long root) {
        JsonNode overrides = new Instances(Facades.inside(tx.world)).overridesOf(root);
        ObjectNode place = JsonTrees.object();
        PLACE.forEach((trait, fields) -> {
            if (overrides.get(trait) instanceof ObjectNode overridden) {
                place.set(trait, overridden.retain(fields));
            }
        });
        return place;
    }

    private static void putInPlace(Transaction tx, long root, ObjectNode place) {
        Instances instances = new Instances(Facades.inside(tx.world));
        place.forEachEntry((trait, fields) -> {
            tx.edits.merge(root, trait, fields);
            fields.fieldNames().forEachRemaining(field -> instances.mark(root, trait, field));
        });
    }

    /** Whether any of the entities is a member of an instance whose root is not among them. */
    static boolean holdsStrayMember(Transaction tx, long[] entities) {
        Set<Long> inside = Arrays.stream(entities).boxed().collect(Collectors.toSet());
        return Arrays.stream(entities)
                .map(tx.scenes.prefabs()::rootOf)
                .anyMatch(root -> root != World.NONE && !inside.contains(root));
    }

    private static long rootOf(Transaction tx, String guid) {
        long root = tx.scenes.prefabs().rootOf(tx.entity(guid));
        if (root == World.NONE) {
            throw Refusals.edit("The entity is not part of a prefab instance.");
        }
        return root;
    }
}
