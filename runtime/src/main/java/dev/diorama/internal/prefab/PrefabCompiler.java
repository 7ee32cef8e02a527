package dev.diorama.internal.prefab;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.core.PrefabInstanceTrait;
import dev.diorama.internal.format.GuidPaths;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.format.Resources.Resource;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab.Address;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.prefab.CompiledPrefab.Member;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.read.EntityBuilder;
import dev.diorama.internal.read.Entry;
import dev.diorama.internal.read.JsonValueReader;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.write.AssetReferences;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds a prefab in a scratch world, as a scene whose guids are member keys, and lifts it out as a compiled prefab. */
final class PrefabCompiler extends EntityBuilder {
    /** Any other text is the guid of an entity outside, which only a scene can resolve. */
    private static final Pattern NESTED_KEY = Pattern.compile("\\d{1,9}\\..+");

    private final GuidPaths guidPaths;

    private final PrefabLibrary.Source source;
    private final Map<String, Long> byKey = new HashMap<>();
    /** Added nodes by the guid that the file gives them, which references inside it may use. */
    private final Map<String, String> keysByNodeGuid = new HashMap<>();

    private final Map<String, Address> addresses = new HashMap<>();
    /** In order of making, which is the order of members. */
    private final Map<Long, Member> members = new LinkedHashMap<>();

    private final List<Instance> instances = new ArrayList<>();

    PrefabCompiler(PrefabLibrary.Source source, PrefabLibrary prefabs, LoadFindings findings) {
        super(source.path(), new Storage(prefabs.project.traits(), problem -> {}), prefabs, findings);
        this.source = source;
        this.guidPaths = new GuidPaths(source.tree());
    }

    CompiledPrefab compile() {
        NavigableMap<Integer, JsonNode> rows = rowsById();
        int rootId = source.tree().path("rootLocalId").asInt(1);
        if (!rows.containsKey(rootId)) {
            throw refusal(source.tree(), "No row has the root's localId, " + rootId + ". Set \"rootLocalId\".");
        }
        Map<Integer, Entry> read = new LinkedHashMap<>();
        read.put(rootId, readNode(rows.remove(rootId)));
        rows.forEach((id, row) -> read.put(id, readNode(row)));
        Map<Integer, Long> entities = new LinkedHashMap<>();
        read.forEach((id, entry) -> entities.put(id, settleRow(id, entry, id == rootId)));
        long root = entities.getOrDefault(rootId, 0L);
        if (!storage.isAlive(root)) {
            throw refusal(
                    source.tree(), "The root row is an instance of a prefab that is missing or contains this one.");
        }
        entities.forEach((id, entity) -> linkToPrefab(id, entity, root));
        linker.link();
        linker.loose.values().stream()
                .filter(loose -> loose.field() == null
                        || JsonValueReader.isNumeric(loose.target())
                        || NESTED_KEY.matcher(loose.target().toString()).matches())
                .forEach(loose -> findings.warn(
                        loose.field() == null ? "dangling-parent" : "dangling-reference",
                        loose.place(),
                        "No row of the prefab has the localId " + loose.target() + "."));
        return lift(root);
    }

    private NavigableMap<Integer, JsonNode> rowsById() {
        NavigableMap<Integer, JsonNode> rows = new TreeMap<>();
        for (JsonNode row : source.tree().path("entities")) {
            JsonNode id = row.path("localId");
            if (!JsonTrees.isInt(id) || id.intValue() < 1 || rows.put(id.intValue(), row) != null) {
                throw refusal(row, "Each row of a prefab needs a \"localId\" of its own: a whole number from 1.");
            }
        }
        return rows;
    }

    private ProblemException refusal(JsonNode at, String message) {
        return new ProblemException("bad-structure", JsonTrees.placeOf(file, at), message);
    }

    private long settleRow(int id, Entry entry, boolean root) {
        String key = Integer.toString(id);
        addresses.put(key, new Address("", key));
        takeGuid(entry, false);
        if (root) {
            entry.parent = null;
        }
        if (entry.prefab != null && entry.givenTraits != null) {
            // Of a nested row's own traits only the parent counts.
            entry.givenTraits.removeAll();
        }
        long entity = settle(entry, Guid.of(key), Set.of("localId"));
        if (entry.prefab != null && entity == entry.entity) {
            storage.destroy(entity);
        }
        return entity;
    }

    private void linkToPrefab(int id, long entity, long root) {
        if (!storage.isAlive(entity)) {
            return;
        }
        int row = Page.row(entity);
        PrefabInstanceTrait.Storage links =
                (PrefabInstanceTrait.Storage) storage.page(entity).columnsFor(writer.prefabInstance);
        if (storage.group(entity) != null) {
            links.parentLocalId[row] = id;
        } else {
            links.reset(row);
            links.source[row] = source.guid();
            links.localId[row] = id;
            links.rootInstanceId[row] = root;
        }
        links.markAdded(row);
    }

    @Override
    public long resolve(Guid target) {
        String name = target.toString();
        long entity = byKey.getOrDefault(byKey.containsKey(name) ? name : keysByNodeGuid.get(name), 0L);
        return storage.isAlive(entity) ? entity : 0;
    }

    @Override
    public boolean admits(String prefab, Place place) {
        if (prefabs.contains(prefab, source.guid())) {
            findings.warn(
                    "prefab-cycle", place, "The prefab " + prefab + " would contain itself, so this row is skipped.");
            return false;
        }
        return true;
    }

    @Override
    public void name(long entity, Guid identity) {
        Address address = addresses.getOrDefault(identity.toString(), new Address("", identity.toString()));
        enter(entity, address, address);
    }

    @Override
    public void nameInstance(Instance instance, Guid identity) {
        String key = identity.toString();
        instances.add(instance);
        guidPaths.nest(key, instance.compiled().guidPaths());
        for (int at = 0; at < instance.members().length; at++) {
            Member inner = instance.compiled().members().get(at);
            if (storage.isAlive(instance.members()[at])) {
                Address place = inner.place().under(key);
                enter(
                        instance.members()[at],
                        at == 0 ? addresses.getOrDefault(key, place) : place,
                        inner.traits().under(key));
            }
        }
        instance.compiled().indexes().forEach((inner, at) -> byKey.put(key + "." + inner, instance.members()[at]));
    }

    private void enter(long entity, Address place, Address traits) {
        members.put(entity, new Member(place, traits, ""));
        byKey.put(place.key(), entity);
        storage.guids.label(entity, Guid.of(place.key()));
    }

    @Override
    public Guid identityOfAdded(Guid instance, String path, @Nullable Guid given, int position) {
        Address address = new Address(path, "+" + (given == null ? position : given)).under(instance.toString());
        if (addresses.put(address.key(), address) != null) {
            throw refusal(source.tree(), "Two nodes added to row " + instance + " have the guid \"" + given + "\".");
        }
        if (given != null) {
            keysByNodeGuid.put(given.toString(), address.key());
        }
        return Guid.of(address.key());
    }

    private CompiledPrefab lift(long root) {
        long[] entities = members.keySet().stream()
                .mapToLong(Long::longValue)
                .filter(storage::isAlive)
                .toArray();
        Map<Long, Integer> indexes = new HashMap<>();
        for (int at = 0; at < entities.length; at++) {
            indexes.put(entities[at], at);
            if (at > 0 && storage.parentLinks.parentOf(entities[at]) == 0) {
                storage.parentLinks.setParent(entities[at], root);
            }
        }
        TraitVersions.pinAll(storage, entities, source.tree().path(TraitVersions.KEY));
        List<CompiledPrefab.Nested> nested = new ArrayList<>();
        for (Instance instance : instances) {
            nested.add(new CompiledPrefab.Nested(
                    instance.compiled(),
                    Arrays.stream(instance.members())
                            .mapToObj(entity -> indexes.getOrDefault(entity, -1))
                            .collect(Collectors.toList()),
                    Arrays.stream(instance.members())
                            .mapToObj(entity ->
                                    storage.isAlive(entity) ? PreservedData.of(storage, entity) : PreservedData.NOTHING)
                            .collect(Collectors.toList())));
        }
        Set<Resource> assets = new LinkedHashSet<>();
        for (int at = 0; at < entities.length; at++) {
            flatten(entities[at], at - entities.length);
            AssetReferences.ofEntity(storage, entities[at], AssetReferences.into(assets));
        }
        Map<String, Integer> byKeyIndexes = new HashMap<>();
        byKey.forEach((key, entity) -> {
            if (indexes.containsKey(entity)) {
                byKeyIndexes.put(key, indexes.get(entity));
            }
        });
        return new CompiledPrefab(
                source.guid(),
                hash(),
                new EntityBatch(storage, entities),
                withSteps(root, indexes),
                byKeyIndexes,
                nested,
                guidPaths,
                assets);
    }

    /** What this prefab says about its nested instances is, to an instance of it, simply the prefab. */
    private void flatten(long entity, long order) {
        storage.setGroup(entity, null);
        storage.setOrder(entity, order);
        PreservedData kept = PreservedData.of(storage, entity);
        if (kept.traits.isEmpty()
                && kept.patches.isEmpty()
                && kept.versions.isEmpty()
                && kept.prefabVersions.isEmpty()) {
            storage.setNotes(entity, null);
        } else {
            storage.setNotes(entity, PreservedData.NOTHING.with(flat -> {
                flat.traits = kept.traits;
                flat.patches = kept.patches;
                flat.prefabVersions = new HashMap<>(kept.versions);
                flat.prefabVersions.putAll(kept.prefabVersions);
            }));
        }
    }

    private List<Member> withSteps(long root, Map<Long, Integer> indexes) {
        LongFunction<Member> memberOf = entity -> Objects.requireNonNull(members.get(entity));
        for (long entity : storage.parentLinks.subtree(root)) {
            Address place = memberOf.apply(entity).place();
            String parent = entity == root
                    ? ""
                    : memberOf.apply(storage.parentLinks.parentOf(entity))
                            .place()
                            .key();
            guidPaths.add(place.key(), place.id(), parent, indexes.getOrDefault(entity, 0));
        }
        guidPaths.resolve();
        Member[] named = new Member[indexes.size()];
        indexes.forEach((entity, index) -> {
            Member member = memberOf.apply(entity);
            named[index] = new Member(
                    member.place(), member.traits(), guidPaths.of(member.place().key()));
        });
        return List.of(named);
    }

    /** Of the parsed content, so that line endings and indentation do not count. */
    private String hash() {
        StringBuilder content = new StringBuilder(JsonTrees.text(source.tree().path("entities")));
        content.append(source.tree().path("rootLocalId").asInt(1));
        instances.forEach(instance -> content.append(instance.compiled().hash()));
        return Guids.hash(content.toString()).replace("-", "");
    }
}
