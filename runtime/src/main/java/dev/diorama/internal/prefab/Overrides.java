package dev.diorama.internal.prefab;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.PreservedData.Mark;
import dev.diorama.internal.read.Entry;
import dev.diorama.internal.read.EntryReader;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.TraitTable;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.TreeOutput;
import dev.diorama.internal.write.WritableEntity;
import dev.diorama.spi.Columns;
import dev.diorama.trait.FieldNames;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.world.HookCause;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * How a member departs from its prefab. A field is overridden if it is marked or if it differs.
 *
 * @param traits the overridden fields by trait, and whole traits that the prefab lacks
 * @param removedTraits the prefab's traits that the member lacks
 */
public record Overrides(ObjectNode traits, NavigableSet<String> removedTraits) {

    /** Reads some fields of some traits into an entity, leaving its other values alone. */
    public static void read(
            Storage storage, TraitWriter writer, long entity, ObjectNode traits, String file, LoadFindings findings) {
        Entry entry = new Entry(entity);
        entry.active = storage.parentLinks.isActive(entity);
        try (JsonParser parser = JsonTrees.parser(traits)) {
            parser.nextToken();
            new EntryReader(file, parser, storage, writer, findings).readTraits(entry);
        } catch (IOException failure) {
            throw Json.broken(file, failure);
        }
        if (entry.active != storage.parentLinks.isActive(entity)) {
            storage.parentLinks.setActive(entity, entry.active);
        }
    }

    /** Takes the trait with this current name from an entity that is being built, be it known or only kept. */
    public static void remove(Storage storage, long entity, String name) {
        int trait = storage.registry.indexOf(name);
        if (PreservedData.of(storage, entity).traits.containsKey(name)) {
            PreservedData.edit(storage, entity, kept -> kept.traits.remove(name));
        }
        if (trait >= 0 && storage.page(entity).holds(trait, Page.row(entity))) {
            storage.traits.evict(entity, trait, HookCause.REMOVED);
        }
    }

    /** Marks every trait and field that a tree of overrides names. */
    public static void markAll(Storage storage, long entity, ObjectNode traits) {
        Set<Mark> marks = new HashSet<>(PreservedData.of(storage, entity).marks);
        for (Map.Entry<String, JsonNode> trait : traits.properties()) {
            trait.getValue()
                    .fieldNames()
                    .forEachRemaining(field -> marks.add(mark(storage.registry, trait.getKey(), field)));
            if (trait.getValue().isEmpty()) {
                marks.add(mark(storage.registry, trait.getKey(), ""));
            }
        }
        PreservedData.edit(storage, entity, kept -> kept.marks = marks);
    }

    /** A mark under current names. */
    static Mark mark(TraitRegistry registry, String trait, String field) {
        int index = registry.indexOf(trait);
        if (index < 0) {
            return new Mark(trait, field);
        }
        FieldNames fields = registry.types().get(index).fields();
        return new Mark(
                registry.types().get(index).name(),
                fields.indexOf(field) < 0 ? field : fields.name(fields.indexOf(field)));
    }

    static Overrides between(TraitWriter writer, WritableEntity original, WritableEntity member, Set<Mark> marks) {
        Set<String> untouched = new HashSet<>(Set.of(TraitWriter.PREFAB_INSTANCE));
        if (member.kept().patches.isEmpty() && original.kept().patches.isEmpty()) {
            for (int trait = 0; trait < writer.types.size(); trait++) {
                if (isPlainlySame(writer, original, member, trait)) {
                    untouched.add(writer.types.get(trait).name());
                }
            }
            marks.stream()
                    .map(Mark::trait)
                    .filter(trait -> !trait.equals(TraitWriter.PREFAB_INSTANCE))
                    .forEach(untouched::remove);
        }
        return between(
                treeWithout(writer, original, original, untouched),
                treeWithout(writer, member, original, untouched),
                marks);
    }

    /** Spares most traits of most members from being written twice only to be compared. */
    private static boolean isPlainlySame(
            TraitWriter writer, WritableEntity original, WritableEntity member, int trait) {
        Columns<?> before = original.columns(trait);
        Columns<?> after = member.columns(trait);
        return before != null
                && after != null
                && !writer.types.get(trait).hasReferences()
                && (trait != writer.attributes || original.isActive() == member.isActive())
                && TraitTable.sameSaved(after, member.row(trait), before, original.row(trait));
    }

    private static ObjectNode treeWithout(
            TraitWriter writer, WritableEntity subject, WritableEntity original, Set<String> traits) {
        PreservedData kept = subject.kept().withoutReferencesOf(original.kept());
        ObjectNode tree = (ObjectNode)
                TreeOutput.capture(out -> writer.writeAll(subject, kept, name -> !traits.contains(name), out));
        if (tree.get(TraitWriter.ATTRIBUTES) instanceof ObjectNode attributes) {
            attributes.remove(Set.of("guid", "parentId"));
        }
        return tree;
    }

    public static Overrides between(ObjectNode before, ObjectNode after, Set<Mark> marks) {
        ObjectNode traits = JsonTrees.object();
        for (Map.Entry<String, JsonNode> trait : after.properties()) {
            String name = trait.getKey();
            JsonNode was = before.path(name);
            boolean marked = marks.contains(new Mark(name, ""));
            if (was.isObject() && trait.getValue().isObject()) {
                ObjectNode fields = JsonTrees.object();
                for (Map.Entry<String, JsonNode> field : trait.getValue().properties()) {
                    if (marks.contains(new Mark(name, field.getKey()))
                            || !JsonTrees.isSame(was.path(field.getKey()), field.getValue())) {
                        fields.set(field.getKey(), field.getValue());
                    }
                }
                if (marked || !fields.isEmpty()) {
                    traits.set(name, fields);
                }
            } else if (marked || !JsonTrees.isSame(was, trait.getValue())) {
                traits.set(name, trait.getValue());
            }
        }
        NavigableSet<String> removed = new TreeSet<>();
        before.fieldNames().forEachRemaining(removed::add);
        removed.removeIf(after::has);
        return new Overrides(traits, removed);
    }
}
