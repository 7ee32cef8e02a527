package dev.diorama.internal.preserved;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Notes;
import dev.diorama.spi.Columns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a file said about an entity that the world cannot hold, to be written back. Neither it nor the collections and
 * trees in it change once an entity has it: {@link #edit} makes a copy.
 */
public final class PreservedData implements Notes {
    public static final PreservedData NOTHING = new PreservedData();

    /** A field that counts as overridden whatever its value; with an empty field name, the trait's presence. */
    public record Mark(String trait, String field) {}

    /** An entry's label, which stands while the entity keeps the name that it had beside it. */
    public record Label(JsonNode label, String name) {}

    /** Where an added node asked to go, when no member was there. */
    public record Anchor(String path, JsonNode id) {}

    /** The traits of an entry whose prefab is missing: as the file had them, and as the entity first wrote them. */
    public record Bare(ObjectNode inFile, ObjectNode asLoaded) {}

    /** The row that the entity was last saved as. */
    public record Row(String prefab, int localId) {}

    /** A {@code Transient} entity as its file had it. The notes hold every trait as a tree. */
    public record Authored(PreservedData notes, Columns<?> attributes, boolean active) {}

    /** Traits that no registry knows, and known ones whose value was no object. */
    public NavigableMap<String, JsonNode> traits = new TreeMap<>();
    /** By known trait's name. */
    public Map<String, List<Patch>> patches = Map.of();
    /** Keys of the entry that mean nothing here. */
    public @Nullable ObjectNode keys;
    /** For an instance's root: the parts of its entry that found nothing to apply to. */
    public @Nullable ObjectNode leftover;
    /** A parent that the file named and the entity could not be given. */
    public @Nullable String parent;

    public Set<Mark> marks = Set.of();

    public @Nullable Label label;

    public @Nullable Anchor anchor;

    public @Nullable Bare bare;

    public @Nullable Row row;

    public @Nullable Authored authored;

    /** By trait: the {@linkplain TraitVersions version} that the entity brought from another file. */
    public Map<String, Integer> versions = Map.of();

    /** The same for the traits that its prefab gave it. */
    public Map<String, Integer> prefabVersions = Map.of();

    public static PreservedData of(@Nullable Notes notes) {
        return notes == null ? NOTHING : (PreservedData) notes;
    }

    public static PreservedData of(Storage storage, long entity) {
        return of(storage.notes(entity));
    }

    public static void edit(Storage storage, long entity, Consumer<PreservedData> change) {
        storage.setNotes(entity, of(storage, entity).with(change));
    }

    public PreservedData with(Consumer<PreservedData> change) {
        PreservedData copy = new PreservedData();
        copy.traits = new TreeMap<>(traits);
        copy.patches = patches;
        copy.keys = keys;
        copy.leftover = leftover;
        copy.parent = parent;
        copy.marks = marks;
        copy.label = label;
        copy.anchor = anchor;
        copy.bare = bare;
        copy.row = row;
        copy.authored = authored;
        copy.versions = versions;
        copy.prefabVersions = prefabVersions;
        change.accept(copy);
        return copy;
    }

    public List<Patch> patches(String trait) {
        return patches.isEmpty() ? List.of() : patches.getOrDefault(trait, List.of());
    }

    /** Every tree that is kept. */
    public void forEachTree(Consumer<JsonNode> visitor) {
        traits.values().forEach(visitor);
        patches.values().forEach(list -> list.forEach(patch -> visitor.accept(patch.raw())));
        if (keys != null) {
            visitor.accept(keys);
        }
        if (leftover != null) {
            visitor.accept(leftover);
        }
        if (authored != null) {
            authored.notes().forEachTree(visitor);
        }
    }

    /** Whether it holds nothing that a load had to keep, as opposed to what any load notes again. */
    public boolean isOnlyMarksAndLabel() {
        return isPlainEntry()
                && traits.isEmpty()
                && patches.isEmpty()
                && leftover == null
                && parent == null
                && anchor == null
                && row == null;
    }

    /** Whether all that is kept stands inside {@code traits} or the label, so that the entry can be streamed. */
    public boolean isPlainEntry() {
        return keys == null && bare == null && versions.isEmpty() && prefabVersions.isEmpty();
    }

    @Override
    public Notes forCopy() {
        return authored == null ? this : with(copy -> copy.authored = null);
    }

    @Override
    public Notes renamed(UnaryOperator<String> guids) {
        return withPatches(
                list -> list.stream().map(patch -> patch.renamed(guids)).collect(Collectors.toList()));
    }

    /** These notes without the patches that a prefab gave and that name entities in its numbering, which no other file shares. */
    public PreservedData withoutReferencesOf(PreservedData prefab) {
        // By identity, since an override may have the same text in its own file's terms.
        Set<Patch> inherited = Collections.newSetFromMap(new IdentityHashMap<>());
        prefab.patches.values().stream()
                .flatMap(List::stream)
                .filter(Patch::mayRefer)
                .forEach(inherited::add);
        return inherited.isEmpty()
                ? this
                : withPatches(list -> list.stream()
                        .filter(patch -> !inherited.contains(patch))
                        .collect(Collectors.toList()));
    }

    private PreservedData withPatches(UnaryOperator<List<Patch>> change) {
        return patches.isEmpty()
                ? this
                : with(copy -> {
                    copy.patches = new HashMap<>(patches);
                    copy.patches.replaceAll((trait, list) -> change.apply(list));
                });
    }

    @Override
    public Set<String> traitsWithValues() {
        return patches.keySet();
    }

    @Override
    public boolean hasStandIns(String trait) {
        return patches(trait).stream().anyMatch(Patch::replacesValue);
    }

    @Override
    public Notes withoutValue(String trait, String field, boolean inItems) {
        return without(trait, patch -> patch.isOverwrittenBy(field, inItems));
    }

    @Override
    public Notes withoutValues(String trait) {
        return without(trait, patch -> true);
    }

    private PreservedData without(String trait, Predicate<Patch> dropped) {
        if (patches(trait).isEmpty() || patches(trait).stream().noneMatch(dropped)) {
            return this;
        }
        List<Patch> rest = new ArrayList<>(patches(trait));
        rest.removeIf(dropped);
        return with(copy -> {
            copy.patches = new HashMap<>(patches);
            copy.patches.compute(trait, (name, old) -> rest.isEmpty() ? null : rest);
        });
    }

    @Override
    public Notes withoutParent() {
        return parent == null && anchor == null
                ? this
                : with(copy -> {
                    copy.parent = null;
                    copy.anchor = null;
                });
    }
}
