package dev.diorama.internal.preserved;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Resources.Resource;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.snapshot.Baseline;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.write.EntryLayout;
import dev.diorama.internal.write.EntryWriter;
import dev.diorama.internal.write.HeaderContents;
import dev.diorama.internal.write.ReferenceNames;
import dev.diorama.internal.write.TreeOutput;
import dev.diorama.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a scene's file holds besides the entities that are in the world. Its parts are replaced, never changed. */
public final class SceneDocument {
    /** An entry that is not in the world because its guid was taken, with what it adds to the file's header. */
    public record Aside(
            long order, String guid, JsonNode entry, Set<Resource> assets, Map<String, String> prefabHashes) {}

    public final Owner owner;

    /** The load's findings about references to guids that it did not have, each with that guid. */
    public final Map<Problem, String> unboundTargets = new HashMap<>();

    /** Every top-level key but {@code entities}. */
    public ObjectNode header = JsonTrees.object();

    public List<Aside> aside = List.of();
    public int fromVersion = SceneFormat.VERSION;
    /** Why writing this scene over a file would lose something. */
    public @Nullable Problem rewriteRefusal;

    /** Whether some entity has its guid from its place in the file, which an edit would give to another. */
    public boolean hasDerivedGuids;

    /** The entities that were transient when the scene was read. */
    public Set<Guid> authoredTransients = Set.of();

    /** The file that play set out from; null if there was none, or it is not known. */
    public @Nullable Baseline baseline;

    /** A scene that no file has been read for. */
    public SceneDocument(Owner owner) {
        this.owner = owner;
    }

    /** The document as it is now, for another thread to write. */
    public SceneDocument copy() {
        SceneDocument copy = new SceneDocument(owner);
        copy.header = header;
        copy.aside = aside;
        copy.authoredTransients = authoredTransients;
        copy.baseline = baseline;
        return copy;
    }

    /** Keeps the entries of some entities that are about to leave the scene. */
    public void setAside(Storage storage, Set<Long> entities, Transients transients, Migrations migrations) {
        EntryLayout layout = EntryLayout.of(
                storage, entities.stream().mapToLong(Long::longValue).toArray(), transients.unsaved);
        JsonNode versions = header(TraitVersions.KEY);
        EntryWriter writer = new EntryWriter(
                layout, new ReferenceNames(storage, Set.of()), new TraitVersions(versions, versions, migrations));
        writer.transients = transients;
        List<Aside> all = new ArrayList<>(aside);
        for (long entity : layout.entries) {
            HeaderContents survey = new HeaderContents(writer);
            survey.addEntry(entity);
            all.add(new Aside(
                    storage.order(entity),
                    storage.guids.of(entity).toString(),
                    TreeOutput.capture(out -> writer.write(entity, out)),
                    survey.assets,
                    survey.prefabHashes));
        }
        all.sort(Comparator.comparingLong(Aside::order));
        aside = all;
    }

    /** Lets an entry that is {@code Transient} in this file stay in it when play takes the entity away. */
    public void keepIfTransient(Storage storage, long root, Migrations migrations) {
        if (PreservedData.of(storage, root).authored != null && storage.isFromFile(root) && !storage.isMember(root)) {
            Set<Long> subtree =
                    Arrays.stream(storage.parentLinks.subtree(root)).boxed().collect(Collectors.toSet());
            setAside(storage, subtree, Transients.in(storage), migrations);
        }
    }

    /** Drops the entries that were set aside for these entities, which are about to join the scene themselves. */
    public void makeRoomFor(Storage storage, long[] entities) {
        if (!aside.isEmpty()) {
            Set<String> guids = new HashSet<>();
            Arrays.stream(entities)
                    .forEach(entity -> guids.add(storage.guids.of(entity).toString()));
            aside = aside.stream()
                    .filter(entry -> !guids.contains(entry.guid()))
                    .collect(Collectors.toList());
        }
    }

    /** The format version that the file had. */
    public int fromVersion() {
        return fromVersion;
    }

    /** A top-level value, or a missing node. It must not be changed. */
    public JsonNode header(String key) {
        return header.path(key);
    }

    /** Sets a top-level value, or with null removes it. */
    public void setHeader(String key, @Nullable JsonNode value) {
        ObjectNode changed = JsonTrees.object().setAll(header);
        if (value == null) {
            changed.remove(key);
        } else {
            changed.set(key, value);
        }
        header = changed;
    }

    public @Nullable Problem rewriteRefusal() {
        return rewriteRefusal;
    }
}
