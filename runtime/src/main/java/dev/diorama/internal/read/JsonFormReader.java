package dev.diorama.internal.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.Patch;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.identity.References;
import dev.diorama.internal.write.TreeOutput;
import dev.diorama.internal.write.WritableEntity;
import dev.diorama.problem.Place;
import dev.diorama.spi.form.ChoiceForm;
import dev.diorama.spi.form.FormReader;
import dev.diorama.spi.form.SetForm;
import dev.diorama.spi.form.ValueForm;
import dev.diorama.spi.form.ValueForms;
import dev.diorama.trait.FieldNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the values that hold others. An item that names a constant or a case which is gone is left out, and kept. */
final class JsonFormReader extends JsonValueReader implements FormReader {
    /** Whether the value that is being read is, or is a part of, an item that can be left out. */
    private boolean isInItem;

    /** What that item names that is gone. */
    private @Nullable String retired;

    JsonFormReader(String file, JsonParser parser, Storage storage, LoadFindings findings) {
        super(file, parser, storage, findings);
    }

    @Override
    boolean retires(String name, List<String> options) {
        if (isInItem) {
            retired = trait + path + " is \"" + name + "\", which is none of " + options;
        }
        return isInItem;
    }

    /** Reads a value from its tree, as if the file's parser stood at it. */
    private <V> V readFrom(JsonNode tree, ValueForm<? extends V> form) {
        JsonParser outer = parser;
        try (JsonParser inner = JsonTrees.parser(tree)) {
            inner.nextToken();
            parser = inner;
            return form.read(this);
        } catch (IOException failure) {
            throw broken(failure);
        } finally {
            parser = outer;
        }
    }

    /** Null for an item that is left out, and is then kept as {@code kind}. */
    private <V> @Nullable V readItem(ValueForm<V> form, Patch.Kind kind) {
        boolean wasInItem = isInItem;
        String outer = retired;
        isInItem = form.mayRetire();
        retired = null;
        try {
            if (!isInItem) {
                return form.read(this);
            }
            // Only its end tells whether it stays, and by then a stream would have passed it.
            Place place = Json.place(file, parser);
            JsonNode raw = readTree();
            int earlier = patches.size();
            V value = readFrom(raw, form);
            if (retired == null) {
                return value;
            }
            patches.subList(earlier, patches.size()).clear();
            leaveOut(raw, kind, place, retired, form.holdsEntities() || hasCaseFields(raw));
            return null;
        } finally {
            isInItem = wasInItem;
            retired = outer;
        }
    }

    /** Nothing says any more what the fields of a case that is gone hold. */
    private static boolean hasCaseFields(JsonNode raw) {
        return raw.findParents(ChoiceForm.TYPE).stream().anyMatch(object -> object.size() > 1);
    }

    private void leaveOut(JsonNode raw, Patch.Kind kind, Place place, String why, boolean mayRefer) {
        Patch patch = Patch.unguarded(path.steps(), raw, kind);
        patches.add(mayRefer ? patch.referring() : patch);
        findings.warn(
                "retired-value",
                place,
                why + ". It is left out of the world, and kept in the file. If it was renamed, give it @FormerName.");
    }

    /** The patch, if any, that says that the value just read is itself a stand-in. */
    private @Nullable Patch standInSince(int earlier) {
        Patch last = patches.size() > earlier ? patches.get(patches.size() - 1) : null;
        return last != null && last.replacesValue() && last.path().equals(path.steps()) ? last : null;
    }

    @Override
    public <V> @Nullable List<V> readItems(ValueForm<V> item, boolean isSet) {
        int first = patches.size();
        if (!beginArray()) {
            return null;
        }
        List<V> items = new ArrayList<>();
        while (nextItem()) {
            int earlier = patches.size();
            V value = readItem(item, Patch.Kind.LEFT_OUT);
            // In a set, a stand-in would be a member that nobody put there.
            Patch standIn = isSet ? standInSince(earlier) : null;
            if (standIn != null) {
                patches.set(patches.size() - 1, Patch.unguarded(standIn.path(), standIn.raw(), Patch.Kind.LEFT_OUT));
            }
            if (value == null || standIn != null) {
                path.skipItem();
            } else {
                items.add(value);
            }
        }
        if (isSet && patches.size() > first) {
            renumber(items, item, first);
        }
        return items;
    }

    /** Moves what was kept inside a set's items to where those will be written. */
    private <V> void renumber(List<V> items, ValueForm<V> item, int first) {
        WritableEntity asGiven = new WritableEntity() {
            @Override
            public Object spell(long stored) {
                return spellAsGiven(references, stored);
            }
        };
        IdentityHashMap<V, Integer> places = new IdentityHashMap<>();
        TreeOutput.capture(out -> {
            out.about(asGiven, asGiven);
            SetForm.inWrittenOrder(items, item, out).forEach(each -> places.put(each, places.size()));
        });
        int step = path.steps().size();
        List<Patch> moved = new ArrayList<>();
        Map<Integer, List<Patch>> insideItems = new TreeMap<>();
        for (Patch patch : patches.subList(first, patches.size())) {
            if (patch.path().size() == step + 1) {
                // One that is left out goes last, where the next load finds it again.
                moved.add(patch.atIndex(step, Integer.MAX_VALUE));
            } else {
                insideItems
                        .computeIfAbsent((Integer) patch.path().get(step), index -> new ArrayList<>())
                        .add(patch);
            }
        }
        IdentityHashMap<V, Integer> firstSeen = new IdentityHashMap<>();
        IntStream.range(0, items.size()).forEach(index -> firstSeen.putIfAbsent(items.get(index), index));
        insideItems.forEach((index, inside) -> {
            V value = items.get(index);
            Integer place = index.equals(firstSeen.get(value)) ? places.get(value) : null;
            if (place != null) {
                inside.forEach(patch -> moved.add(patch.atIndex(step, place)));
            } else {
                moved.add(keptWhole(value, item, inside, step, asGiven));
            }
        });
        patches.subList(first, patches.size()).clear();
        patches.addAll(moved);
    }

    /** For a member of a set that differs from another only in what was kept. */
    private <V> Patch keptWhole(V value, ValueForm<V> item, List<Patch> inside, int step, WritableEntity asGiven) {
        JsonNode raw = TreeOutput.capture(out -> {
            out.about(asGiven, asGiven);
            item.write(value, out);
        });
        Patch.applyAll(
                inside.stream()
                        .map(patch -> Patch.unguarded(
                                patch.path().subList(step + 1, patch.path().size()), patch.raw(), patch.kind()))
                        .collect(Collectors.toList()),
                raw,
                raw.deepCopy());
        Patch whole = Patch.unguarded(inside.get(0).path().subList(0, step + 1), raw, Patch.Kind.LEFT_OUT)
                .atIndex(step, Integer.MAX_VALUE);
        return item.holdsEntities() || hasCaseFields(raw) ? whole.referring() : whole;
    }

    /** A token as the file had it. */
    static Object spellAsGiven(References references, long stored) {
        return stored < 0 ? asGiven(references.target(stored)) : "";
    }

    static Object asGiven(Guid target) {
        return isNumeric(target) ? (Object) target.low() : target.toString();
    }

    @Override
    public <K, V> @Nullable Map<K, V> readEntries(ValueForm<K> key, ValueForm<V> value) {
        if (!beginObject()) {
            return null;
        }
        path.markAsMap();
        Map<K, V> entries = new LinkedHashMap<>();
        for (String text = nextKey(); text != null; text = nextKey()) {
            K name = key.parseKey(text, this);
            if (name == null || entries.containsKey(name)) {
                Place place = Json.place(file, parser);
                JsonNode raw = readTree();
                String fault = name == null ? "is not " + key.describeKey() : "it has under another spelling too";
                leaveOut(
                        raw,
                        Patch.Kind.LEFT_OUT,
                        place,
                        trait + path + " has the key \"" + text + "\", which " + fault,
                        key.holdsEntities() || value.holdsEntities() || hasCaseFields(raw));
                continue;
            }
            int earlier = patches.size();
            V held = readItem(value, Patch.Kind.LEFT_OUT);
            if (held != null) {
                entries.put(name, held);
            }
            if (key.holdsEntities()) {
                patches.subList(earlier, patches.size()).replaceAll(Patch::referring);
            } else if (patches.size() > earlier) {
                respell(earlier, key, name);
            }
        }
        return entries;
    }

    /** Moves what was kept inside an entry to the key that it will be written under. */
    private <K> void respell(int first, ValueForm<K> key, K name) {
        int step = path.steps().size() - 1;
        TreeOutput.capture(out -> {
            Patch.Key written = new Patch.Key(Objects.requireNonNull(key.keyText(name, out)));
            patches.subList(first, patches.size()).replaceAll(patch -> patch.atIndex(step, written));
        });
    }

    @Override
    public <V> @Nullable V readOptional(ValueForm<V> item) {
        int earlier = patches.size();
        V value = parser.currentToken() == JsonToken.VALUE_NULL ? null : readItem(item, Patch.Kind.WRONG);
        return standInSince(earlier) == null ? value : null;
    }

    @Override
    public <V> @Nullable V readCase(FieldNames names, List<? extends ValueForm<? extends V>> cases) {
        Place place = Json.place(file, parser);
        // The key that says how to read the others may come last.
        JsonNode raw = readTree();
        JsonNode type = raw.path(ChoiceForm.TYPE);
        int index = type.isTextual() ? names.indexOf(type.textValue()) : -1;
        if (index >= 0) {
            ObjectNode fields = raw.deepCopy();
            fields.remove(ChoiceForm.TYPE);
            path.expectCase(names.name(index));
            return readFrom(fields, cases.get(index));
        }
        if (!type.isTextual() || !retires(type.textValue(), names.all())) {
            keepWrong("an object whose \"type\" is one of " + names.all(), JsonTrees.describeCase(raw), place, raw);
        }
        return null;
    }

    @Override
    public UUID readUuid(UUID fallback) {
        UUID id = ValueForms.parseUuid(Objects.toString(text(), ""));
        if (id == null) {
            keepWrong("a UUID");
        }
        return id == null ? fallback : id;
    }

    @Override
    public long entityNamed(String guid) {
        return guid.isEmpty() ? 0 : references.tokenFor(entry.entity, Guid.of(guid));
    }
}
