package dev.diorama.internal.prefab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.EntityAttributesTrait;
import dev.diorama.core.Transform;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab.Address;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.read.EntityBuilder;
import dev.diorama.internal.read.Entry;
import dev.diorama.internal.read.JsonValueReader;
import dev.diorama.internal.snapshot.PlayDetails;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.WritableEntity;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Expands one instance: stamps the compiled prefab, then applies the entry's deltas. Whatever finds no member to apply to is
 * reported and left over, beside the root, for the next save.
 */
public final class InstanceBuilder {
    private final EntityBuilder builder;
    private final Storage storage;
    private final CompiledPrefab compiled;
    private final Entry entry;
    private final Guid identity;
    private final ObjectNode keys;
    private final ObjectNode ownTraits;
    private final Deltas leftover = new Deltas(JsonTrees.object());
    /** By path, what holds the structural deltas. */
    private final Map<String, ObjectNode> structures = new LinkedHashMap<>();

    /** The members that a snapshot shows alive. */
    private final Set<Long> living = new HashSet<>();

    private long[] members = {};
    private int addedCount;

    public InstanceBuilder(EntityBuilder builder, CompiledPrefab compiled, Entry entry, Guid identity) {
        this.builder = builder;
        this.storage = builder.storage;
        this.compiled = compiled;
        this.entry = entry;
        this.identity = identity;
        this.keys = entry.keys == null ? JsonTrees.object() : entry.keys;
        this.ownTraits = entry.givenTraits == null ? JsonTrees.object() : entry.givenTraits;
    }

    /** Gives the root, which takes the place of the entity that the entry was read into. */
    public long build() {
        long order = storage.order(entry.entity);
        storage.destroy(entry.entity);
        members = compiled.stamp(storage, builder.owner);
        long root = members[0];
        storage.setOrder(root, order);
        keys.remove("prefab");
        structures.put("", keys);
        eachField(keys.remove(Deltas.NESTED_STRUCTURE), Deltas.NESTED_STRUCTURE, () -> leftover.tree, (path, value) -> {
            if (value instanceof ObjectNode structure && !path.isEmpty()) {
                structures.put(path, structure);
            } else {
                misshapen(value, path, () -> JsonTrees.objectIn(leftover.tree, Deltas.NESTED_STRUCTURE));
            }
        });

        eachField(keys.remove(Deltas.MOVED), Deltas.MOVED, () -> leftover.tree, this::move);
        // Members go first, so that overrides of them are seen to be stale and their guids stay free.
        PlayDetails.livingMembers(builder.details, identity).forEach(key -> living.add(member(key.asText())));
        structures.forEach(this::removeMembers);
        builder.nameInstance(new Instance(compiled, members), identity);
        JsonNode pose = ownTraits.remove("Transform");
        if (pose != null) {
            overrideRootPose(pose);
        }
        override("", keys.remove(Deltas.OVERRIDES), Deltas.OVERRIDES, () -> leftover.tree);
        eachField(
                keys.remove(Deltas.NESTED_OVERRIDES),
                Deltas.NESTED_OVERRIDES,
                () -> leftover.tree,
                (path, value) ->
                        override(path, value, path, () -> JsonTrees.objectIn(leftover.tree, Deltas.NESTED_OVERRIDES)));
        structures.forEach(this::removeTraits);
        structures.forEach(this::addNodes);
        applyOwnTraits(root);
        if (!Arrays.stream(members).allMatch(storage::isAlive)) {
            Arrays.stream(members).filter(storage::isAlive).forEach(storage.reactions::clearDead);
        }

        structures.forEach((path, rest) -> {
            if (!rest.isEmpty()) {
                builder.reportUnknownKeys(rest, false);
                leftover.structure(path).setAll(rest);
            }
        });
        if (!leftover.tree.isEmpty()) {
            PreservedData.edit(storage, root, kept -> kept.leftover = leftover.tree);
        }
        return root;
    }

    private long member(String key) {
        Integer index = compiled.indexes().get(key);
        return index == null || !storage.isAlive(members[index]) ? 0 : members[index];
    }

    private void move(String key, JsonNode parent) {
        long member = member(key);
        if (member == 0 || member == members[0] || !(parent.isTextual() || JsonTrees.isLong(parent))) {
            stale(parent, key, "A move");
            JsonTrees.objectIn(leftover.tree, Deltas.MOVED).set(key, parent);
            return;
        }
        storage.parentLinks.setParent(member, 0);
        if (parent.isTextual() ? !parent.textValue().isEmpty() : parent.longValue() != 0) {
            builder.linker.requestParent(
                    member,
                    parent.isTextual() ? Guid.of(parent.textValue()) : JsonValueReader.numeric(parent.longValue()));
        }
    }

    private void removeMembers(String path, ObjectNode structure) {
        for (JsonNode id : items(structure.remove(Deltas.REMOVED), Deltas.REMOVED, () -> leftover.structure(path))) {
            String key = new Address(path, Deltas.idOf(id)).key();
            Integer index = compiled.indexes().get(key);
            if (index == null || index == 0) {
                stale(id, key, "A removal");
                JsonTrees.arrayIn(leftover.structure(path), Deltas.REMOVED).add(id);
            } else if (storage.isAlive(members[index])) {
                spareLiving(members[index]);
                storage.destroy(members[index]);
            }
        }
    }

    /** The prefab may since have put a member that play left alive under one that it destroyed. */
    private void spareLiving(long removed) {
        if (!living.isEmpty()) {
            LongList going = new LongList();
            storage.parentLinks.collect(removed, going, entity -> entity == removed || !living.contains(entity));
            for (long entity : going.toArray()) {
                Arrays.stream(storage.parentLinks.children(entity))
                        .filter(living::contains)
                        .forEach(child -> storage.parentLinks.setParent(child, storage.parentLinks.parentOf(removed)));
            }
        }
    }

    private void overrideRootPose(JsonNode pose) {
        if (storage.traits.has(members[0], storage.registry.indexOf(Transform.class))) {
            apply(members[0], JsonTrees.object().set("Transform", pose));
        } else {
            JsonTrees.objectIn(leftover.tree, "traits").set("Transform", pose);
        }
    }

    private void override(String path, @Nullable JsonNode byId, String key, Supplier<ObjectNode> holder) {
        eachField(byId, key, holder, (id, value) -> {
            long member = member(new Address(path, id).key());
            if (!(value instanceof ObjectNode traits)) {
                misshapen(value, id, () -> leftover.overrides(path));
            } else if (member == 0) {
                stale(value, new Address(path, id).key(), "An override");
                leftover.overrides(path).set(id, value);
            } else {
                setAsideWhatIsNeverOverridden(traits, () -> JsonTrees.objectIn(leftover.overrides(path), id));
                apply(member, traits);
            }
        });
    }

    private static void setAsideWhatIsNeverOverridden(ObjectNode traits, Supplier<ObjectNode> aside) {
        if (traits.has(TraitWriter.PREFAB_INSTANCE)) {
            aside.get().set(TraitWriter.PREFAB_INSTANCE, traits.remove(TraitWriter.PREFAB_INSTANCE));
        }
        for (String field : new String[] {"guid", "parentId"}) {
            if (traits.path(TraitWriter.ATTRIBUTES) instanceof ObjectNode attributes && attributes.has(field)) {
                JsonTrees.objectIn(aside.get(), TraitWriter.ATTRIBUTES).set(field, attributes.remove(field));
            }
        }
    }

    private void apply(long member, ObjectNode traits) {
        Overrides.read(storage, builder.writer, member, traits, builder.file, builder.findings);
        Overrides.markAll(storage, member, traits);
    }

    private void removeTraits(String path, ObjectNode structure) {
        Supplier<ObjectNode> aside = () -> JsonTrees.objectIn(leftover.structure(path), Deltas.REMOVED_TRAITS);
        eachField(
                structure.remove(Deltas.REMOVED_TRAITS),
                Deltas.REMOVED_TRAITS,
                () -> leftover.structure(path),
                (id, names) -> {
                    String key = new Address(path, id).key();
                    long member = member(key);
                    for (JsonNode name : items(names, id, aside)) {
                        if (member == 0 || !removeTrait(member, key, name.asText())) {
                            stale(name, key, "The removal of " + name.asText());
                            JsonTrees.arrayIn(aside.get(), id).add(name);
                        }
                    }
                });
    }

    /** False if the prefab's member has no such trait to lose. */
    private boolean removeTrait(long member, String key, String name) {
        int trait = storage.registry.indexOf(name);
        if (trait == builder.writer.attributes || trait == builder.writer.prefabInstance) {
            return false;
        }
        WritableEntity original = compiled.subject(compiled.indexes().getOrDefault(key, 0), index -> "");
        String current = trait < 0 ? name : builder.writer.types.get(trait).name();
        Overrides.remove(storage, member, current);
        return original.kept().traits.containsKey(current) || (trait >= 0 && original.columns(trait) != null);
    }

    private void addNodes(String path, ObjectNode structure) {
        for (JsonNode node : items(structure.remove(Deltas.ADDED), Deltas.ADDED, () -> leftover.structure(path))) {
            JsonNode id = node.path("parentLocalId");
            String key = new Address(path, Deltas.idOf(id)).key();
            boolean known = compiled.indexes().containsKey(key);
            if (!node.isObject() || (known && member(key) == 0)) {
                stale(node, key, "An added entity");
                JsonTrees.arrayIn(leftover.structure(path), Deltas.ADDED).add(node);
                continue;
            }
            long entity = addNode(node, path, known ? member(key) : members[0]);
            if (!known && !id.isMissingNode()) {
                builder.findings.warn(
                        "stale-override",
                        JsonTrees.placeOf(builder.file, node),
                        "An added entity names the member " + key + ", which the prefab " + compiled.guid()
                                + " does not have. It goes under the root.");
                PreservedData.edit(storage, entity, kept -> kept.anchor = new PreservedData.Anchor(path, id));
            }
        }
    }

    /** Recursion here is bounded by the limit on JSON nesting. */
    private long addNode(JsonNode node, String path, long parent) {
        Entry added = builder.readNode(node);
        Guid guid = builder.identityOfAdded(identity, path, EntityBuilder.takeGuid(added, true), addedCount++);
        JsonNode children = node.path("children");
        added.parent = null;
        long entity = builder.settle(
                added, guid, children.isArray() ? Set.of("parentLocalId", "children") : Set.of("parentLocalId"));
        storage.parentLinks.setParent(entity, parent);
        for (int at = 0; children.isArray() && at < children.size(); at++) {
            addNode(children.get(at), path, entity);
        }
        return entity;
    }

    /** What the entry's own traits say beyond the pose: the root's folder, and traits that older writers put there. */
    private void applyOwnTraits(long root) {
        if (ownTraits.remove(TraitWriter.ATTRIBUTES) instanceof ObjectNode attributes) {
            if (attributes.path("editorFolder").isTextual()
                    && storage.page(root).columns[builder.writer.attributes]
                            instanceof EntityAttributesTrait.Storage columns) {
                columns.editorFolder[Page.row(root)] =
                        attributes.remove("editorFolder").textValue();
            }
            keepOwn(TraitWriter.ATTRIBUTES, attributes.remove(Set.of("parentId", "guid")));
        }
        if (ownTraits.remove(TraitWriter.PREFAB_INSTANCE) instanceof ObjectNode link) {
            keepOwn(
                    TraitWriter.PREFAB_INSTANCE,
                    link.remove(Set.of("source", "localId", "rootInstanceId", "parentLocalId")));
        }
        if (!ownTraits.isEmpty()) {
            apply(root, ownTraits);
        }
    }

    private void keepOwn(String trait, ObjectNode fields) {
        if (!fields.isEmpty()) {
            JsonTrees.objectIn(leftover.tree, "traits").set(trait, fields);
        }
    }

    private void eachField(
            @Nullable JsonNode value, String key, Supplier<ObjectNode> holder, BiConsumer<String, JsonNode> action) {
        if (value instanceof ObjectNode object) {
            object.properties().forEach(field -> action.accept(field.getKey(), field.getValue()));
        } else if (value != null) {
            misshapen(value, key, holder);
        }
    }

    private ArrayNode items(@Nullable JsonNode value, String key, Supplier<ObjectNode> holder) {
        if (value instanceof ArrayNode array) {
            return array;
        }
        if (value != null) {
            misshapen(value, key, holder);
        }
        return JsonTrees.array();
    }

    private void misshapen(JsonNode value, String key, Supplier<ObjectNode> holder) {
        builder.findings.warn(
                "wrong-type",
                JsonTrees.placeOf(builder.file, value),
                "\"" + key + "\" of an instance cannot be " + JsonTrees.describe(value) + ". It is kept, not applied.");
        holder.get().set(key, value);
    }

    private void stale(JsonNode value, String key, String what) {
        builder.findings.warn(
                "stale-override",
                JsonTrees.placeOf(builder.file, value),
                what + " does not fit the member " + key + " of the prefab " + compiled.guid() + ", which is gone or"
                        + " has changed. It is kept, not applied.");
    }
}
