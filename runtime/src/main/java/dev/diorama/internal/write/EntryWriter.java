package dev.diorama.internal.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.prefab.Deltas;
import dev.diorama.internal.prefab.InstanceWriter;
import dev.diorama.internal.prefab.Overrides;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.storage.Storage;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one writer of entries, rows and added nodes. A plain entity streams; the rest go through a tree. */
public final class EntryWriter {
    public final EntryLayout layout;
    public final ReferenceNames spelling;
    public final TraitWriter traits;

    /** Which traits are written, by saved name. */
    public Predicate<String> wanted = name -> true;
    /** The marks and leftovers that a member has as part of the instance that it is written in. */
    public LongFunction<PreservedData> instanceNotes;

    /** The entities that are written as their file had them. */
    public Transients transients = Transients.NONE;

    /** Whether {@code removed} also lists the members below a removed one, which a later prefab may have elsewhere. */
    public boolean listsEveryRemoval;

    /** Null for a scene's own file, which is migrated together with its prefabs. */
    public @Nullable InheritedTraits inherited;

    final TraitVersions versions;

    private final Storage storage;

    public EntryWriter(EntryLayout layout, ReferenceNames spelling, TraitVersions versions) {
        this.versions = versions;
        this.layout = layout;
        this.spelling = spelling;
        this.storage = layout.storage;
        this.traits = new TraitWriter(storage.registry);
        this.instanceNotes = entity -> PreservedData.of(layout.storage, entity);
    }

    public WritableEntity subject(long entity) {
        WritableEntity now = new WorldEntity(storage, spelling, entity);
        PreservedData.Authored authored = transients.contains(entity) ? now.kept().authored : null;
        return authored == null
                ? now
                : Transients.asAuthored(
                        now,
                        authored,
                        traits.attributes,
                        !transients.unsaved.contains(storage.parentLinks.parentOf(entity)));
    }

    public void write(long entity, Output out) {
        if (PreservedData.of(storage, entity).isPlainEntry() && layout.instanceOf(entity) == null) {
            writePlain(entity, out);
        } else {
            out.writeTree(Deltas.sortKeys(tree(entity), Deltas.listedFirst(SceneFormat.ENTRY_KEYS)));
        }
    }

    /** An entry with its keys in no fixed order. */
    public ObjectNode tree(long entity) {
        Instance instance = layout.instanceOf(entity);
        if (instance != null) {
            ObjectNode entry = new InstanceWriter(this, instance).write();
            versions.stampEntry(entry, instanceNotes.apply(entity), true);
            return entry;
        }
        PreservedData kept = PreservedData.of(storage, entity);
        ObjectNode entry = (ObjectNode) TreeOutput.capture(out -> writePlain(entity, out));
        if (kept.keys != null) {
            entry.setAll(kept.keys.deepCopy());
        }
        if (kept.bare != null) {
            restoreBare(entry, kept.bare);
        }
        versions.stampEntry(entry, kept, false);
        return entry;
    }

    private void writePlain(long entity, Output out) {
        WritableEntity subject = subject(entity);
        out.beginObject();
        traits.writeLabel(subject, subject.kept().label, out);
        out.name("traits");
        // Read back, the link of a member that has lost its instance would expand the whole prefab again.
        boolean orphan = storage.group(entity) != null;
        traits.writeAll(subject, orphan ? wanted.and(name -> !name.equals(TraitWriter.PREFAB_INSTANCE)) : wanted, out);
        out.endObject();
    }

    /** Writing every field would override the prefab's own once it is back, so only changed ones join the file's. */
    private static void restoreBare(ObjectNode entry, PreservedData.Bare bare) {
        ObjectNode now = (ObjectNode) entry.get("traits");
        ObjectNode result = bare.inFile().deepCopy();
        Overrides changes = Overrides.between(bare.asLoaded(), now, Set.of());
        result.remove(changes.removedTraits());
        changes.traits().properties().forEach(trait -> {
            if (trait.getValue() instanceof ObjectNode fields) {
                JsonTrees.objectIn(result, trait.getKey()).setAll(fields);
            } else {
                result.set(trait.getKey(), trait.getValue());
            }
        });
        entry.set("traits", Deltas.sortKeys(result, String::compareTo));
        entry.set("guid", now.path(TraitWriter.ATTRIBUTES).get("guid"));
    }

    /** An entity as a node of {@code added}, with the nodes under it. */
    public JsonNode node(long entity, JsonNode parentLocalId) {
        ObjectNode node = tree(entity);
        node.set("parentLocalId", parentLocalId);
        node.put("guid", spelling.nodeIdentityOf(entity));
        ObjectNode own = (ObjectNode) node.get("traits");
        // A node's position and guid stand beside its traits.
        if (own.get(TraitWriter.ATTRIBUTES) instanceof ObjectNode attributes
                && attributes.remove(Set.of("parentId", "guid")).isEmpty()) {
            own.remove(TraitWriter.ATTRIBUTES);
        }
        ArrayNode children = JsonTrees.array();
        if (layout.instanceOf(entity) == null) {
            layout.addedUnder(entity).forEach(child -> children.add(node(child, JsonTrees.number(0))));
        } else {
            own.remove(TraitWriter.PREFAB_INSTANCE);
        }
        if (!children.isEmpty() || !node.has("children")) {
            node.set("children", children);
        }
        return Deltas.sortKeys(node, Deltas.listedFirst(SceneFormat.ADDED_KEYS));
    }
}
