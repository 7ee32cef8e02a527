package dev.diorama.tools.editor.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.prefab.PrefabWriter;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.scene.Placement;
import dev.diorama.scene.Prefab;
import dev.diorama.scene.Scene;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.history.InstanceRefresh;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.editor.model.Disk;
import dev.diorama.tools.editor.model.Refusals;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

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
            long parent = tx.parent(parentGuid);
            Scene scene = tx.sceneToAddTo(parent, scenePath);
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
            tx.state(member, trait, field);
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

    /**
     * Writes an instance over its prefab's file at once, but for the root's name and place and for references to other
     * entities. The other instances follow.
     */
    public static Command apply(String guid) {
        return new Command("Apply to the prefab", tx -> {
            long root = rootOf(tx, guid);
            if (root == tx.parent("")) {
                throw Refusals.edit("This tab is the prefab's own. Save it.");
            }
            String path = pathOf(tx, root);
            long[] reach = touchForWriting(tx, root);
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
            OutsideReferences outside = new OutsideReferences(tx, root);
            write(tx, root, reach, path, true);
            outside.restore();
            putInPlace(tx, root, place);
            InstanceRefresh.run(tx, root, Map.of());
        });
    }

    /** Writes the one instance of a prefab's tab over that prefab, whole. */
    public static Command saveStaged() {
        return new Command("Save the prefab", tx -> {
            long root = tx.stagedRoot();
            long[] reach = touchForWriting(tx, root);
            new OutsideReferences(tx, root).refuseAny();
            write(tx, root, reach, pathOf(tx, root), true);
            InstanceRefresh.run(tx, root, Map.of());
        });
    }

    /** Writes a subtree as a new prefab at once, and makes it the first instance. Its place and its references to other entities become overrides. */
    public static Command make(String guid, String name) {
        return new Command("Make a prefab", tx -> {
            long root = tx.entity(guid);
            String path = Disk.prefabPath(name);
            if (tx.workspace.prefabs().containsKey(path)) {
                throw Refusals.exists(path);
            }
            if (root == tx.parent("") || Facades.inside(tx.world).isMember(root)) {
                throw Refusals.edit("The entity is a member of a prefab instance. Unpack that first.");
            }
            long[] reach = touchForWriting(tx, root);
            ObjectNode place = tx.edits.traitsOf(root).retain(PLACE.keySet());
            place.forEachEntry((trait, fields) -> {
                ObjectNode own = ((ObjectNode) fields).retain(PLACE.get(trait));
                own.remove("name");
                ObjectNode defaults = JsonTrees.object();
                own.fieldNames()
                        .forEachRemaining(field ->
                                defaults.set(field, tx.fieldSchema(trait, field).path("default")));
                tx.edits.merge(root, trait, defaults);
            });
            OutsideReferences outside = new OutsideReferences(tx, root);
            write(tx, root, reach, path, false);
            outside.restore();
            place.forEachEntry((trait, fields) -> tx.edits.merge(root, trait, fields));
            InstanceRefresh.run(tx, root, Map.of());
        });
    }

    /** Makes the instance that an entity is part of plain entities, with those of the prefabs that its own prefab nests. */
    public static Command unpack(String guid) {
        return new Command("Unpack the instance", tx -> {
            long root = rootOf(tx, guid);
            long[] reach = tx.edits.reachOf(root);
            tx.touch(reach);
            tx.edits.unpack(
                    root,
                    LongStream.concat(
                                    Arrays.stream(reach).flatMap(entity -> Arrays.stream(tx.graph.children(entity))),
                                    Arrays.stream(reach))
                            .distinct()
                            .toArray());
        });
    }

    private static String pathOf(Transaction tx, long root) {
        String prefab = tx.edits.prefabOf(root);
        AssetEntry file = tx.scenes.assets().manifest().find(prefab);
        if (file == null) {
            throw Refusals.of("missing-prefab", "No prefab has the id \"" + prefab + "\" any more.");
        }
        return file.path();
    }

    /** Gives the root's reach. */
    private static long[] touchForWriting(Transaction tx, long root) {
        long[] reach = tx.edits.reachOf(root);
        if (holdsStrayMember(tx, reach)) {
            throw Refusals.edit("A member of another instance has been moved in here. Move it out first.");
        }
        tx.touch(reach);
        // What becomes a member takes a member's guid.
        touchReferrers(tx, Arrays.copyOfRange(reach, 1, reach.length));
        return reach;
    }

    private static void touchReferrers(Transaction tx, long[] targets) {
        tx.touch(tx.edits.referrersOf(targets).keySet().stream()
                .mapToLong(Long::longValue)
                .toArray());
    }

    private static void write(Transaction tx, long root, long[] reach, String path, boolean replaces) {
        ProjectContext project = Facades.inside(tx.scenes);
        PrefabWriter writer = PrefabWriter.over(Facades.inside(tx.world), project, root, replaces ? path : null);
        tx.writePrefab(path, JsonTrees.print(writer.write(path, LoadedScene.of(tx.scenes.sceneOf(root)).document)));
        CompiledPrefab written = new PrefabLibrary(project, new LoadFindings()).at(path);
        // A former member may hold the guid that a new one is about to get, and then gets another.
        long[] holders = written.members().stream()
                .skip(1)
                .mapToLong(member ->
                        tx.world.findByGuid(CompiledPrefab.Instance.guidAt(tx.world.guid(root), member.guidSteps())))
                .filter(tx.world::isAlive)
                .flatMap(holder -> LongStream.concat(LongStream.of(holder), Arrays.stream(tx.graph.children(holder))))
                .toArray();
        tx.touch(holders);
        touchReferrers(tx, holders);
        writer.makeInstanceOf(written);
        tx.expect(LongStream.concat(Arrays.stream(reach), Arrays.stream(holders))
                .mapToObj(tx.world::guid)
                .toList());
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
