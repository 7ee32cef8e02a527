package dev.diorama.internal.updates;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.Overrides;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.write.ReferenceNames;
import dev.diorama.scene.LevelEdit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives an entity of the new file the traits and fields that play changed. */
final class TraitMerge {
    private final SceneVersion saved;
    private final SceneVersion base;
    private final SceneVersion file;
    private final EditLog log;
    private final boolean isCarried;
    private final Map<String, JsonNode> schemas = new HashMap<>();

    /** Spells references as they were saved if play destroyed their targets and left them alone. */
    private final ReferenceNames afterDeaths;

    /** One value on each side. A missing node stands for a trait or field that a side lacks. */
    private record Sides(JsonNode played, JsonNode was, JsonNode wasAfterDeaths, JsonNode now) {
        Sides at(String key) {
            return new Sides(played.path(key), was.path(key), wasAfterDeaths.path(key), now.path(key));
        }

        Set<String> keys() {
            Set<String> keys = new LinkedHashSet<>();
            now.fieldNames().forEachRemaining(keys::add);
            played.fieldNames().forEachRemaining(keys::add);
            was.fieldNames().forEachRemaining(keys::add);
            return keys;
        }

        boolean areObjects() {
            return played.isObject() && was.isObject() && now.isObject();
        }

        boolean isPlayed() {
            return !JsonTrees.isSame(played, was) && !JsonTrees.isSame(played, wasAfterDeaths);
        }
    }

    TraitMerge(SceneVersion saved, SceneVersion base, SceneVersion file, SceneMerge.Absences absences, EditLog log) {
        this.isCarried = absences.isCarried();
        this.saved = saved;
        this.base = base;
        this.file = file;
        this.log = log;
        afterDeaths = new ReferenceNames(base.storage, Set.of()) {
            @Override
            public Object of(long stored) {
                return base.storage.isAlive(stored)
                                && saved.twinOf(base, stored) == 0
                                && !absences.mayLive(base.guidOf(stored))
                        ? ""
                        : super.of(stored);
            }
        };
    }

    void merge(long inSave, long inBase, long inFile) {
        ObjectNode played = saved.traitsOf(inSave);
        ObjectNode was = base.traitsOf(inBase);
        Sides entity = new Sides(
                played, was, played.equals(was) ? was : base.traitsOf(inBase, afterDeaths), file.traitsOf(inFile));
        // Both sides were read with today's prefab, which may by now have the very value that play once chose.
        Set<PreservedData.Mark> marks = new HashSet<>(saved.notesOf(inSave).marks);
        marks.removeAll(base.notesOf(inBase).marks);

        EditLog.Subject subject = EditLog.Subject.of(saved, inSave);
        ObjectNode writes = JsonTrees.object();
        for (String trait : entity.keys()) {
            Sides sides = entity.at(trait);
            Set<String> marked = marks.stream()
                    .filter(mark -> mark.trait().equals(trait))
                    .map(PreservedData.Mark::field)
                    .collect(Collectors.toSet());
            // What stopped being persistent would be left lying in whichever level it is in.
            JsonNode merged = isCarried && trait.equals("Persistent")
                    ? keepPlayed(subject, trait, sides)
                    : merge(subject, trait, schemaOf(trait), sides, marked);
            if (merged.isMissingNode()) {
                Overrides.remove(file.storage, inFile, trait);
            } else if (!marked.isEmpty() || !JsonTrees.isSame(merged, sides.now)) {
                writes.set(trait, departures(merged, sides.now, marked));
            }
        }
        if (!writes.isEmpty()) {
            write(inFile, writes);
        }
        Set<PreservedData.Mark> reverted = new HashSet<>(base.notesOf(inBase).marks);
        reverted.removeAll(saved.notesOf(inSave).marks);
        if (!reverted.isEmpty()) {
            PreservedData.edit(file.storage, inFile, kept -> {
                kept.marks = new HashSet<>(kept.marks);
                kept.marks.removeAll(reverted);
            });
        }
        ObjectNode stale = saved.notesOf(inSave).leftover;
        if (stale != null && !stale.equals(base.notesOf(inBase).leftover)) {
            PreservedData.edit(file.storage, inFile, kept -> kept.leftover = stale);
        }
    }

    /** Sets fields of an entity of the new file, as overrides if it is a member. */
    void write(long inFile, ObjectNode traits) {
        Overrides.read(file.storage, file.writer, inFile, traits, file.staged.file(), new LoadFindings());
        if (file.storage.group(inFile) != null) {
            Overrides.markAll(file.storage, inFile, traits);
        }
    }

    /** {@code marked} are the fields of this value that count as played, whatever they hold. */
    private JsonNode merge(EditLog.Subject subject, String part, JsonNode schema, Sides sides, Set<String> marked) {
        if (JsonTrees.isSame(sides.now, sides.was)) {
            return sides.played;
        }
        if (schema.has("fields") && sides.areObjects()) {
            ObjectNode merged = JsonTrees.object();
            for (String key : sides.keys()) {
                Sides field = sides.at(key);
                JsonNode value = marked.contains(key) && !field.isPlayed()
                        ? keepPlayed(subject, part + "." + key, field)
                        : merge(subject, part + "." + key, schema.path("fields").path(key), field, Set.of());
                if (!value.isMissingNode()) {
                    merged.set(key, value);
                }
            }
            return merged;
        }
        if (sides.isPlayed() || !marked.isEmpty()) {
            return keepPlayed(subject, part, sides);
        }
        LevelEdit.Kind kind = sides.was.isMissingNode()
                ? LevelEdit.Kind.ADDED
                : sides.now.isMissingNode() ? LevelEdit.Kind.REMOVED : LevelEdit.Kind.CHANGED;
        log.add(kind, subject, part);
        return sides.now;
    }

    private JsonNode keepPlayed(EditLog.Subject subject, String part, Sides sides) {
        if (!JsonTrees.isSame(sides.now, sides.played) && !JsonTrees.isSame(sides.now, sides.was)) {
            log.add(LevelEdit.Kind.LOST, subject, part);
        }
        return sides.played;
    }

    private static JsonNode departures(JsonNode merged, JsonNode now, Set<String> marked) {
        if (!(merged instanceof ObjectNode all) || !now.isObject()) {
            return merged;
        }
        ObjectNode fields = JsonTrees.object().setAll(all);
        fields.properties()
                .removeIf(field -> !marked.contains(field.getKey())
                        && JsonTrees.isSame(field.getValue(), now.path(field.getKey())));
        return fields;
    }

    /** Only the schema tells a record, which merges field by field, from a map or a codec's value. */
    private JsonNode schemaOf(String trait) {
        return schemas.computeIfAbsent(trait, unused -> {
            int index = file.storage.registry.indexOf(trait);
            return index < 0
                    ? JsonTrees.object().set("fields", JsonTrees.object())
                    : JsonTrees.parse(trait, file.writer.types.get(index).schemaJson());
        });
    }
}
