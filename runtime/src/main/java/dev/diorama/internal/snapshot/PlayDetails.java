package dev.diorama.internal.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.Persistent;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.read.EntityBuilder;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.write.EntryLayout;
import dev.diorama.trait.TraitRegistry;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * What a snapshot records about a scene's entities beside the scene, because a scene's file has no place for it and play
 * must go on exactly as it would have.
 */
public final class PlayDetails {
    /** The age of each entry, as pairs of a first value and a count. Ties between siblings go by age. */
    private static final String ORDER = "order";

    /** The same by guid, for the nodes that instances add. */
    private static final String ADDED_ORDER = "addedOrder";

    /** By root, the members that an instance which has lost some still has. */
    private static final String LIVING = "living";

    /** The roots of the instances that are persistent, which may be all that is left of one whose prefab is missing. */
    private static final String CARRIED = "carried";

    /** Of a remembered scene: those of its file's entities that it lacks only because they were carried. */
    public static final String CARRIED_OUT = "carriedOut";

    /** Play has destroyed an entity that the file has as transient, and that must therefore come from there. */
    public static final String LACKS_TRANSIENTS = "lacksTransients";

    /** By prefab and member key, the traits that the prefab gave. What a later one adds is then known to be new. */
    public static final String MEMBERS = "members";

    /** What describes one writing of a scene, and no later one. */
    public static final List<String> KEYS =
            List.of(ORDER, ADDED_ORDER, LIVING, CARRIED, CARRIED_OUT, LACKS_TRANSIENTS, MEMBERS);

    private PlayDetails() {}

    public static ObjectNode of(EntryLayout layout, long[] entryOrders) {
        ObjectNode details = JsonTrees.object();
        ArrayNode runs = details.putArray(ORDER);
        for (int first = 0, end = 1; first < entryOrders.length; end++) {
            if (end == entryOrders.length || entryOrders[end] != entryOrders[end - 1] + 1) {
                runs.add(JsonTrees.number(entryOrders[first])).add(JsonTrees.number(end - first));
                first = end;
            }
        }
        Arrays.stream(layout.entries).forEach(entry -> addInstance(layout, entry, details));
        return details;
    }

    private static void addInstance(EntryLayout layout, long root, ObjectNode details) {
        CompiledPrefab.Instance instance = layout.instanceOf(root);
        if (instance == null) {
            return;
        }
        if (layout.storage.traits.has(root, layout.storage.registry.indexOf(Persistent.class))) {
            JsonTrees.arrayIn(details, CARRIED)
                    .add(layout.storage.guids.of(root).toString());
        }
        if (!details.path(MEMBERS).has(instance.compiled().guid())) {
            JsonTrees.objectIn(details, MEMBERS)
                    .set(instance.compiled().guid(), shapeOf(instance.compiled(), layout.storage.registry));
        }
        ArrayNode living = JsonTrees.array();
        for (int at = 0; at < instance.members().length; at++) {
            if (layout.isMemberOf(instance, instance.members()[at])) {
                living.add(instance.compiled().members().get(at).place().key());
                addNodes(layout, instance.members()[at], details);
            }
        }
        if (living.size() < instance.members().length) {
            JsonTrees.objectIn(details, LIVING)
                    .set(layout.storage.guids.of(root).toString(), living);
        }
    }

    public static ObjectNode shapeOf(CompiledPrefab prefab, TraitRegistry registry) {
        ObjectNode shape = JsonTrees.object();
        for (int member = 0; member < prefab.members().size(); member++) {
            ArrayNode traits =
                    shape.putArray(prefab.members().get(member).place().key());
            for (int trait = 0; trait < registry.types().size(); trait++) {
                if (prefab.batch().row(trait, member) >= 0) {
                    traits.add(registry.types().get(trait).name());
                }
            }
        }
        return shape;
    }

    /** Recursion here is bounded by how deep the layout lets nodes nest. */
    private static void addNodes(EntryLayout layout, long parent, ObjectNode details) {
        for (long node : layout.addedUnder(parent)) {
            JsonTrees.objectIn(details, ADDED_ORDER)
                    .set(layout.storage.guids.of(node).toString(), JsonTrees.number(layout.storage.order(node)));
            if (layout.instanceOf(node) == null) {
                addNodes(layout, node, details);
            } else {
                addInstance(layout, node, details);
            }
        }
    }

    /** The keys of the members that must outlive the removal of whatever their prefab now has above them. */
    public static JsonNode livingMembers(JsonNode details, Guid root) {
        return details.path(LIVING).path(root.toString());
    }

    /** Gives entities their ages again. */
    public static void restoreOrder(JsonNode details, EntityBuilder builder, long[] entries) {
        JsonNode runs = details.path(ORDER);
        for (int run = 0, entry = 0; run < runs.size(); run += 2) {
            long first = runs.path(run).asLong();
            for (long at = 0, count = runs.path(run + 1).asLong(); at < count && entry < entries.length; at++) {
                builder.reorder(entries[entry++], first + at);
            }
        }
        for (Map.Entry<String, JsonNode> node : details.path(ADDED_ORDER).properties()) {
            builder.reorder(
                    builder.resolve(Guid.of(node.getKey())), node.getValue().asLong());
        }
    }

    /** Lets a player whose prefab is missing go through doors, so that all of it is there when the prefab is back. */
    public static void keepCarrying(JsonNode details, EntityBuilder builder) {
        Storage storage = builder.storage;
        for (JsonNode guid : details.path(CARRIED)) {
            long root = builder.resolve(Guid.of(guid.asText()));
            if (root != 0 && PreservedData.of(storage, root).bare != null) {
                storage.traits.addDefault(root, storage.registry.indexOf(Persistent.class));
            }
        }
    }

    /** An age that is younger than any of these. */
    static long nextOrder(JsonNode details) {
        long next = 0;
        JsonNode runs = details.path(ORDER);
        for (int run = 0; run < runs.size(); run += 2) {
            next = Math.max(next, runs.path(run).asLong() + runs.path(run + 1).asLong());
        }
        for (JsonNode order : details.path(ADDED_ORDER)) {
            next = Math.max(next, order.asLong() + 1);
        }
        return next;
    }
}
