package dev.diorama.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.format.Resources;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.prefab.GuidPathHistory;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.snapshot.PlayDetails;
import dev.diorama.internal.steps.Inheritance;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A scene's entities while they are being built: named by guid, and in older files by number too. */
public final class SceneBuilder extends EntityBuilder {
    /** In a snapshot: the indexes of the entries that were not in the world when it was taken. */
    public static final String SHADOWED = "shadowed";

    /** The guids of members whose rows their prefab no longer has, with what to say if anything refers to one. */
    final Map<Guid, Problem> lostMembers = new LinkedHashMap<>();

    /** The guids that living members had before their prefab was rearranged. */
    final List<Guid> formerGuids = new ArrayList<>();

    private final Map<String, List<GuidPathHistory.Former>> formerPaths = new HashMap<>();
    private final SceneDocument document = new SceneDocument(owner);
    private final FileIds ids = new FileIds();
    private final LongList duplicates = new LongList();
    /** In the order of their first use. */
    public final Map<String, CompiledPrefab> compiledPrefabs = new LinkedHashMap<>();

    /** What the scene's entities name, those of its instances included. */
    public final Set<Resources.Resource> assets = new LinkedHashSet<>();

    /** By index, the guids of the entries that have none of their own. */
    public final Map<Integer, Guid> derivedGuids = new HashMap<>();

    /** By index, the entity of each entry. */
    public long[] entities = {};

    /** By index, the entries of a cooked scene that are still to be read. */
    private final Map<Integer, JsonNode> unread = new LinkedHashMap<>();

    private boolean shadowed;

    SceneBuilder(String file, Storage storage, PrefabLibrary prefabs, LoadFindings findings) {
        super(file, storage, prefabs, findings);
    }

    /** An empty population for another thread to read a page of this file's entries into. */
    SceneBuilder newPart() {
        Storage part = storage.newStaging(storage.problems);
        part.setPrimary(owner);
        // Now, so that pages are numbered in file order whichever thread gets there first.
        part.spawner.reservePage();
        return new SceneBuilder(file, part, prefabs, new LoadFindings());
    }

    boolean hasLocalIds() {
        return entries.stream().anyMatch(entry -> entry.keys != null && entry.keys.has("localId"));
    }

    /** Notes the {@code id} of an entry of a cooked scene. */
    public void number(int index, long id) {
        ids.add(index, id);
    }

    /** Takes an entry of a cooked scene that is still a tree. Its derived guid is empty if it has its own. */
    public void readLater(int index, JsonNode entry, String derivedGuid) {
        unread.put(index, entry);
        if (!derivedGuid.isEmpty()) {
            derivedGuids.put(index, Guid.of(derivedGuid));
        }
    }

    private int indexOf(Entry entry) {
        return (int) storage.order(entry.entity);
    }

    /** Names, expands and links the entries that were read. */
    public void build(SceneReader.Source source, ObjectNode header, Runnable checkpoint) {
        for (Map.Entry<Integer, JsonNode> tree : unread.entrySet()) {
            long entity = storage.spawner.spawn(owner);
            storage.setOrder(entity, tree.getKey());
            entries.add(readNode(tree.getValue(), entity));
        }
        unread.clear();
        details = source.details();
        Set<Integer> shadowedEntries = new HashSet<>();
        if (!details.isMissingNode()) {
            header.path(SHADOWED).forEach(index -> shadowedEntries.add(index.asInt()));
            header.remove(List.of(SHADOWED, Inheritance.KEY));
        }
        document.header = header;
        checkHeader(header);
        String id = JsonTrees.string(header.path("id"));
        owner.guid = id.isEmpty() ? Guids.forScene(source.path()) : id;
        boolean anyWithoutGuid = false;

        for (Entry entry : entries) {
            int index = indexOf(entry);
            ids.take(entry, index);
            recogniseUnmarkedInstance(entry, index);
            entry.guid = takeGuid(entry, entry.prefab != null);
            anyWithoutGuid |= entry.guid == null;
        }
        if (anyWithoutGuid) {
            deriveMissingGuids();
        }
        requireExpansionWithinLimit();
        entities = Arrays.copyOf(entities, places.size());
        storage.guids.expect(owner, entries.size());
        for (Entry entry : entries) {
            int index = indexOf(entry);
            if (entry.prefab != null || index % Page.ROWS == 0) {
                checkpoint.run();
            }
            shadowed = !shadowedEntries.isEmpty() && shadowedEntries.contains(index);
            entities[index] = settle(entry, Objects.requireNonNull(entry.guid), Set.of());
        }
        entries.clear();
        linker.link();
    }

    /** Where each entity that was built comes from. */
    SourceMap sourceMap() {
        return SourceMap.of(this, ids.entriesById(entities.length));
    }

    /** Makes what was built ready to join a world. */
    public StagedScene stage() {
        PlayDetails.restoreOrder(details, this, entities);
        PlayDetails.keepCarrying(details, this);
        Set<Long> transients = Transients.in(storage).all();
        transients.forEach(entity -> Transients.keepAsAuthored(storage, writer, entity));
        if (!transients.isEmpty()) {
            document.authoredTransients =
                    transients.stream().map(storage.guids::of).collect(Collectors.toSet());
        }
        document.rewriteRefusal = ids.findHiddenReference(this);

        StagedScene scene = new StagedScene(this, document);
        scene.setAside(storage, duplicates.toArray());
        storage.references.bind();
        return scene;
    }

    private void checkHeader(ObjectNode header) {
        if (!header.has("version")) {
            findings.report(SceneFormat.missingVersion(file));
        }
        for (Map.Entry<String, JsonNode> key : header.properties()) {
            Place place = JsonTrees.placeOf(file, key.getValue());
            boolean wantsText = key.getKey().equals("id") || key.getKey().equals("baseScene");
            if (!SceneFormat.SCENE_KEYS.contains(key.getKey())) {
                findings.warn(
                        "unknown-key",
                        place,
                        "The key \"" + key.getKey() + "\" means nothing here. It is kept as it is.");
            } else if (wantsText
                    && !key.getValue().isTextual()
                    && !key.getValue().isNull()) {
                findings.warn(
                        "wrong-type",
                        place,
                        "\"" + key.getKey() + "\" should be a guid in quotes. It is kept, and has no effect.");
            }
        }
    }

    /** Older writers marked an instance only by a {@code PrefabInstance} that is its own root. */
    private void recogniseUnmarkedInstance(Entry entry, int index) {
        if (entry.prefab != null || entry.givenTraits == null) {
            return;
        }
        JsonNode link = entry.givenTraits.path(TraitWriter.PREFAB_INSTANCE);
        JsonNode root = link.path("rootInstanceId");
        String outerGuid = entry.keys == null ? "" : JsonTrees.string(entry.keys.path("guid"));
        boolean isRoot = root.isNumber()
                ? ids.isExplicit(root.longValue(), index)
                : Arrays.asList("", outerGuid, String.valueOf(entry.guid)).contains(root.asText());
        if (isRoot && !JsonTrees.string(link.path("source")).isEmpty()) {
            entry.prefab = link.get("source").textValue();
        }
    }

    private void deriveMissingGuids() {
        document.hasDerivedGuids = true;

        Set<Guid> taken = new HashSet<>();
        entries.stream().filter(entry -> entry.guid != null).forEach(entry -> taken.add(entry.guid));
        for (Entry entry : entries) {
            if (entry.guid == null) {
                entry.guid = derivedGuids.computeIfAbsent(
                        indexOf(entry),
                        index -> Guid.of(Guids.forEntry(owner.guid, index, guid -> taken.contains(Guid.of(guid)))));
            }
        }
    }

    @Override
    public long resolve(Guid target) {
        if (!JsonValueReader.isNumeric(target)) {
            long found = storage.guids.findIn(owner, target);
            return found != 0 ? found : storage.guids.findIn(owner, storage.guids.current(target));
        }
        // In a snapshot, a number can only be a row or an entry of the file that some kept data came from.
        int index = details.isMissingNode() ? ids.entriesById(entities.length).getOrDefault(target.low(), -1) : -1;
        return index < 0 ? 0 : entities[index];
    }

    @Override
    long[] resolveAll(List<Guid> targets) {
        long[] found = storage.guids.findAllIn(owner, targets);
        Arrays.setAll(found, at -> found[at] != 0 ? found[at] : resolve(targets.get(at)));
        return found;
    }

    @Override
    public boolean admits(String prefab, Place place) {
        return true;
    }

    @Override
    public void name(long entity, Guid identity) {
        if (!shadowed && storage.guids.findIn(owner, identity) == 0) {
            storage.guids.assignFromFile(entity, identity);
            return;
        }
        storage.guids.label(entity, identity);
        duplicates.add(entity);
        if (shadowed) {
            unreported.add(entity);
        }
        Instance instance = Instance.of(storage, entity);
        if (!shadowed && (instance == null || instance.root() == entity)) {
            findings.report(StagedScene.duplicate(identity, placeOf(entity), "an earlier entry"));
        }
    }

    @Override
    public void nameInstance(Instance instance, Guid identity) {
        compiledPrefabs.put(instance.compiled().guid(), instance.compiled());
        name(instance.root(), identity);
        String root = identity.toString();
        for (int member = 1; member < instance.members().length; member++) {
            if (storage.isAlive(instance.members()[member])) {
                name(instance.members()[member], Guid.of(instance.guidOf(member, root)));
            }
        }
        noteFormerGuids(instance);
    }

    /** Lets references that were saved before the prefab was rearranged find their members. */
    public void noteFormerGuids(Instance instance) {
        CompiledPrefab compiled = instance.compiled();
        for (GuidPathHistory.Former former : formerPaths.computeIfAbsent(
                compiled.guid(), unused -> prefabs.project.guidPaths().formerPathsOf(compiled))) {
            String root = storage.guids.of(instance.root()).toString();
            Guid old = Guid.of(Instance.guidAt(root, former.path()));
            if (former.member() >= 0) {
                storage.guids.rename(old, Guid.of(instance.guidOf(former.member(), root)));
                if (storage.isAlive(instance.members()[former.member()])) {
                    formerGuids.add(old);
                }
            } else {
                lostMembers.put(
                        old,
                        Problem.warning(
                                "dangling-reference",
                                placeOf(instance.root()),
                                "A reference names the member " + former.key() + " of the instance \"" + root
                                        + "\", which the prefab " + compiled.guid()
                                        + " no longer has. Restore that row, or"
                                        + " it never binds."));
            }
        }
    }

    @Override
    public Guid identityOfAdded(Guid instance, String path, @Nullable Guid given, int position) {
        document.hasDerivedGuids |= given == null;
        return given != null ? given : Guid.of(Guids.hash(instance + "|+" + position));
    }
}
