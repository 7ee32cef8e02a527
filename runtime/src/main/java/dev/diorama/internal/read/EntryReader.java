package dev.diorama.internal.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.core.EntityAttributesTrait;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.Patch;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.WritableEntity;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.Columns;
import dev.diorama.spi.TraitType;
import dev.diorama.trait.FieldNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one reader of entries and traits. It streams off a parser straight into an entity's columns, whether that parser
 * is over a file or over a tree of overrides. Whatever a row holds already stays unless the file gives another value.
 */
public final class EntryReader {
    private final String file;
    private final JsonParser parser;
    private final Storage storage;
    private final TraitWriter writer;
    private final LoadFindings findings;
    private final JsonValueReader values;
    /** By trait index: the fields that the current entry gave. */
    private final FieldSet[] given;

    private final BitSet givenTraits = new BitSet();
    private final Set<String> unknownTraits = new HashSet<>();

    public EntryReader(String file, JsonParser parser, Storage storage, TraitWriter writer, LoadFindings findings) {
        this.file = file;
        this.parser = parser;
        this.storage = storage;
        this.writer = writer;
        this.findings = findings;
        this.values = new JsonFormReader(file, parser, storage, findings);
        this.given = new FieldSet[writer.types.size()];
    }

    /** Reads the object that the parser is at the start of. */
    Entry readEntry(long entity) throws IOException {
        Entry entry = new Entry(entity);
        boolean hadTraits = false;
        givenTraits.clear();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (key.equals("traits") ? hadTraits : key.equals("name") ? entry.label != null : has(entry, key)) {
                throw repeated(key);
            }
            JsonToken value = parser.nextToken();
            if (key.equals("traits")) {
                hadTraits = true;
                requireObject(value, "\"traits\"");
                readTraits(entry);
            } else if (key.equals("name")) {
                entry.label =
                        value == JsonToken.VALUE_STRING ? TextNode.valueOf(parser.getText()) : JsonTrees.read(parser);
            } else {
                if (entry.keys == null) {
                    entry.keys = JsonTrees.object();
                }
                entry.keys.set(key, JsonTrees.read(parser));
            }
        }
        finish(entry);
        return entry;
    }

    private static boolean has(Entry entry, String key) {
        return entry.keys != null && entry.keys.has(key);
    }

    /** Refuses structure that could not be written back beside an entity. */
    void requireObject(JsonToken token, String what) throws IOException {
        if (token != JsonToken.START_OBJECT) {
            Place place = Json.place(file, parser);
            throw new ProblemException(
                    "bad-structure",
                    place,
                    what + " must be an object in braces, not " + JsonTrees.describe(JsonTrees.read(parser)) + ".");
        }
    }

    private void finish(Entry entry) {
        if (entry.keys != null && entry.keys.path("prefab").isTextual()) {
            String prefab = entry.keys.get("prefab").textValue();
            entry.prefab = prefab.isEmpty() ? null : prefab;
        }
        if (entry.prefab != null || givenTraits.get(writer.prefabInstance)) {
            entry.givenTraits = rebuildGivenTraits(entry);
        }
        Page page = storage.page(entry.entity);
        int row = Page.row(entry.entity);
        if (!page.has(writer.attributes, row)) {
            EntityAttributesTrait.Storage attributes =
                    (EntityAttributesTrait.Storage) page.columnsFor(writer.attributes);
            attributes.reset(row);
            attributes.name[row] = entry.label == null ? "" : JsonTrees.string(entry.label);
            attributes.markAdded(row);
        }
        // Most labels repeat the name. Dropping those here saves holding and comparing them at the end of the file.
        if (entry.label != null
                && entry.givenTraits == null
                && writer.name(new AsRead(entry)).equals(entry.label.textValue())) {
            entry.label = null;
        }
    }

    /** An instance's {@code prefab} key follows its traits, which by then are in columns and no longer in the stream. */
    private ObjectNode rebuildGivenTraits(Entry entry) {
        WritableEntity subject = new AsRead(entry);
        ObjectNode traits = JsonTrees.object();
        traits.setAll(subject.kept().traits);
        for (int trait = givenTraits.nextSetBit(0); trait >= 0; trait = givenTraits.nextSetBit(trait + 1)) {
            if (subject.columns(trait) != null) {
                JsonNode tree = writer.tree(subject, trait);
                FieldNames names = writer.types.get(trait).fields();
                for (int field = 0; tree instanceof ObjectNode fields && field < names.size(); field++) {
                    if (!given[trait].contains(field)) {
                        fields.remove(names.name(field));
                    }
                }
                traits.set(writer.types.get(trait).name(), tree);
            }
        }
        return traits;
    }

    /** Reads the object of traits that the parser is at the start of. */
    public void readTraits(Entry entry) throws IOException {
        givenTraits.clear();
        unknownTraits.clear();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            int trait = storage.registry.indexOf(name);
            if (trait < 0 ? !unknownTraits.add(name) : givenTraits.get(trait)) {
                throw repeated(trait < 0 ? name : writer.types.get(trait).name());
            }
            JsonToken value = parser.nextToken();
            if (trait < 0) {
                keepUnknown(entry.entity, name);
                continue;
            }
            givenTraits.set(trait);
            if (given[trait] == null) {
                given[trait] = new FieldSet();
            }
            if (value == JsonToken.START_OBJECT) {
                readFields(entry, trait);
            } else if (value == JsonToken.VALUE_TRUE) {
                given[trait].clear();
                ensure(entry.entity, trait);
            } else {
                keepMisshapen(entry.entity, trait);
            }
        }
    }

    private Columns<?> ensure(long entity, int trait) {
        Page page = storage.pageAt((int) entity);
        Columns<?> columns = page.columnsFor(trait);
        if (!page.holds(trait, Page.row(entity))) {
            columns.reset(Page.row(entity));
            columns.markAdded(Page.row(entity));
        }
        columns.noteReferences(Page.row(entity));
        return columns;
    }

    private void readFields(Entry entry, int trait) {
        TraitType<?> type = writer.types.get(trait);
        Columns<?> columns = ensure(entry.entity, trait);
        values.begin(entry, type, trait, given[trait]);
        try {
            columns.read(Page.row(entry.entity), values);
            if (!values.isDone()) {
                throw new IllegalStateException("it stopped before the end of its value");
            }
        } catch (ProblemException refusal) {
            throw refusal;
        } catch (RuntimeException failure) {
            throw new ProblemException(
                    Problem.error(
                            "codec-failed", Json.place(file, parser), "A codec of " + type + " failed: " + failure),
                    failure);
        }
        if (!values.patches.isEmpty()
                || !PreservedData.of(storage, entry.entity).patches.isEmpty()) {
            keepPatches(entry, trait);
        }
    }

    private void keepPatches(Entry entry, int trait) {
        TraitType<?> type = writer.types.get(trait);
        List<Patch> patches =
                new ArrayList<>(PreservedData.of(storage, entry.entity).patches(type.name()));
        patches.removeIf(earlier -> {
            int field = type.fields().indexOf((String) earlier.path().get(0));
            return field >= 0
                    ? given[trait].contains(field)
                    : values.patches.stream().anyMatch(patch -> patch.path().equals(earlier.path()));
        });
        JsonNode outline = writer.outline(new AsRead(entry), trait);
        values.patches.forEach(patch -> patches.add(patch.guardedBy(outline)));
        PreservedData.edit(storage, entry.entity, kept -> {
            kept.patches = new HashMap<>(kept.patches);
            kept.patches.put(type.name(), patches);
        });
    }

    private void keepUnknown(long entity, String name) throws IOException {
        findings.warn(
                "unknown-trait",
                Json.place(file, parser),
                "The trait \"" + name
                        + "\" is not registered. Its data is kept as it is. To use it, register its module,"
                        + " as in SceneManager.builder(...).traits(GameTraits.ALL).");
        keepWhole(entity, name, JsonTrees.read(parser));
    }

    private void keepMisshapen(long entity, int trait) throws IOException {
        Place place = Json.place(file, parser);
        TraitType<?> type = writer.types.get(trait);
        JsonNode raw = JsonTrees.read(parser);
        String message = type + " should be " + (type.category() == TraitType.Category.TAG ? "true" : "an object")
                + ", not " + JsonTrees.describe(raw) + ".";
        if (trait == writer.attributes) {
            // Every saved entity gets attributes of its own, which would write over this value.
            throw new ProblemException("bad-structure", place, message);
        }
        findings.warn("wrong-type", place, message + " The entity goes without the trait, and the value is kept.");
        keepWhole(entity, type.name(), raw);
    }

    private void keepWhole(long entity, String name, JsonNode raw) {
        PreservedData.edit(
                storage,
                entity,
                kept -> kept.traits.merge(name, raw, (earlier, later) -> {
                    if (earlier instanceof ObjectNode base && later instanceof ObjectNode fields) {
                        return base.deepCopy().<ObjectNode>setAll(fields);
                    }
                    return later.equals(BooleanNode.TRUE) ? earlier : later;
                }));
    }

    private ProblemException repeated(String key) {
        return new ProblemException(Json.repeatedKey(Json.place(file, parser), key), null);
    }

    /** An entity in the middle of being read, whose identity and references are still what the file said. */
    private final class AsRead implements WritableEntity {
        private final Entry entry;
        private final Page page;

        AsRead(Entry entry) {
            this.entry = entry;
            this.page = storage.page(entry.entity);
        }

        @Override
        public @Nullable Columns<?> columns(int trait) {
            return page.holds(trait, Page.row(entry.entity)) ? page.columns[trait] : null;
        }

        @Override
        public int row(int trait) {
            return Page.row(entry.entity);
        }

        @Override
        public PreservedData kept() {
            return PreservedData.of(storage, entry.entity);
        }

        @Override
        public boolean isActive() {
            return entry.active;
        }

        @Override
        public Object parent() {
            return entry.parent == null ? "" : JsonFormReader.asGiven(entry.parent);
        }

        @Override
        public String guid() {
            return entry.guid == null ? "" : entry.guid.toString();
        }

        @Override
        public Object spell(long stored) {
            return JsonFormReader.spellAsGiven(storage.references, stored);
        }
    }
}
