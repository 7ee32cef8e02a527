package dev.diorama.internal.prefab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab.Address;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.prefab.CompiledPrefab.Member;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.write.EntryLayout;
import dev.diorama.internal.write.EntryWriter;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.TreeOutput;
import dev.diorama.internal.write.WritableEntity;
import java.util.Map;

/** Writes one instance as its deltas from the prefab, together with what its entry had left over. */
public final class InstanceWriter {
    private final EntryWriter entries;
    private final EntryLayout layout;
    private final Storage storage;
    private final Instance instance;
    private final CompiledPrefab compiled;
    private final Deltas deltas;

    public InstanceWriter(EntryWriter entries, Instance instance) {
        this.entries = entries;
        this.layout = entries.layout;
        this.storage = layout.storage;
        this.instance = instance;
        this.compiled = instance.compiled();
        ObjectNode leftover = entries.instanceNotes.apply(instance.root()).leftover;
        this.deltas = new Deltas(leftover == null ? JsonTrees.object() : leftover.deepCopy());
    }

    public ObjectNode write() {
        long[] members = instance.members();
        for (int index = 0; index < members.length; index++) {
            Member member = compiled.members().get(index);
            int parent = compiled.batch().parent(index);
            if (isPresent(index)) {
                writeOverrides(index, member);
                if (parent >= 0
                        && (!isPresent(parent) || storage.parentLinks.parentOf(members[index]) != members[parent])) {
                    JsonTrees.objectIn(deltas.tree, Deltas.MOVED)
                            .set(member.place().key(), reference(entries.spelling.parentOf(members[index])));
                }
                writeAdded(members[index], member.place());
            } else if (entries.listsEveryRemoval || isPresent(parent)) {
                JsonTrees.arrayIn(deltas.structure(member.place().path()), Deltas.REMOVED)
                        .add(Deltas.idNode(member.place().id()));
            }
        }
        writeRoot();
        deltas.sort();
        return deltas.tree;
    }

    private boolean isPresent(int index) {
        return layout.isMemberOf(instance, instance.members()[index]);
    }

    private static JsonNode reference(Object spelling) {
        return TreeOutput.capture(out -> out.writeReference(spelling));
    }

    private void writeOverrides(int index, Member member) {
        long entity = instance.members()[index];
        if (entries.transients.contains(entity) && PreservedData.of(storage, entity).authored == null) {
            return;
        }
        Overrides overrides = Overrides.between(
                entries.traits,
                // A load binds the prefab's own references only to the members that this entry still has.
                compiled.subject(
                        index,
                        other -> entries.spelling.of(other >= 0 && isPresent(other) ? instance.members()[other] : 0)),
                entries.subject(entity),
                entries.instanceNotes.apply(entity).marks);
        Address address = member.traits();
        if (entries.inherited != null
                && !(overrides.traits().isEmpty() && overrides.removedTraits().isEmpty())) {
            entries.inherited.add(compiled, index, entries.traits);
        }
        if (index == 0) {
            moveFolderToEntry(overrides.traits());
        }
        for (Map.Entry<String, JsonNode> trait : overrides.traits().properties()) {
            ObjectNode traits = JsonTrees.objectIn(deltas.overrides(address.path()), address.id());
            if (traits.get(trait.getKey()) instanceof ObjectNode leftover
                    && trait.getValue() instanceof ObjectNode fields) {
                leftover.setAll(fields);
            } else {
                traits.set(trait.getKey(), trait.getValue());
            }
        }
        for (String trait : overrides.removedTraits()) {
            ObjectNode byId = JsonTrees.objectIn(deltas.structure(address.path()), Deltas.REMOVED_TRAITS);
            JsonTrees.arrayIn(byId, address.id()).add(trait);
        }
        dropOutdatedRemovals(address, entity);
    }

    /** A leftover removal of a trait that the game has since added would take it away again. */
    private void dropOutdatedRemovals(Address address, long entity) {
        JsonNode structure = address.path().isEmpty()
                ? deltas.tree
                : deltas.tree.path(Deltas.NESTED_STRUCTURE).path(address.path());
        if (structure.path(Deltas.REMOVED_TRAITS).path(address.id()) instanceof ArrayNode names) {
            for (int at = names.size() - 1; at >= 0; at--) {
                int trait = storage.registry.indexOf(names.get(at).asText());
                boolean fixed = trait == entries.traits.attributes || trait == entries.traits.prefabInstance;
                if (trait >= 0 && !fixed && entries.subject(entity).columns(trait) != null) {
                    names.remove(at);
                }
            }
        }
    }

    private void moveFolderToEntry(ObjectNode traits) {
        if (traits.get(TraitWriter.ATTRIBUTES) instanceof ObjectNode attributes
                && attributes.has("editorFolder")
                && !entries.spelling.isForPrefab()) {
            ownTrait(TraitWriter.ATTRIBUTES).set("editorFolder", attributes.remove("editorFolder"));
            if (attributes.isEmpty()) {
                traits.remove(TraitWriter.ATTRIBUTES);
            }
        }
    }

    private void writeAdded(long member, Address place) {
        for (long node : layout.addedUnder(member)) {
            PreservedData.Anchor anchor = PreservedData.of(storage, node).anchor;
            JsonTrees.arrayIn(deltas.structure(anchor == null ? place.path() : anchor.path()), Deltas.ADDED)
                    .add(entries.node(node, anchor == null ? Deltas.idNode(place.id()) : anchor.id()));
        }
    }

    private void writeRoot() {
        WritableEntity root = entries.subject(instance.root());
        deltas.tree.setAll((ObjectNode) TreeOutput.capture(out -> {
            out.beginObject();
            entries.traits.writeLabel(root, root.kept().label, out);
            out.endObject();
        }));
        if (!root.parent().equals("")) {
            ownTrait(TraitWriter.ATTRIBUTES).set("parentId", reference(root.parent()));
        }
        deltas.tree.put("prefab", compiled.guid());
        if (!entries.spelling.isForPrefab()) {
            ObjectNode link = ownTrait(TraitWriter.PREFAB_INSTANCE);
            link.put("source", compiled.guid());
            link.set("localId", Deltas.idNode(compiled.members().get(0).place().id()));
            link.put("rootInstanceId", root.guid());
            deltas.tree.put("guid", root.guid());
        }
        Deltas.sortKeys(JsonTrees.objectIn(deltas.tree, "traits"), String::compareTo);
    }

    private ObjectNode ownTrait(String name) {
        return JsonTrees.objectIn(JsonTrees.objectIn(deltas.tree, "traits"), name);
    }
}
