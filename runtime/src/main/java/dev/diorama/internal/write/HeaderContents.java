package dev.diorama.internal.write;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.format.Resources.Resource;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.storage.Storage;
import dev.diorama.spi.AssetVisitor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What some entries add to a file's header, which is written ahead of them. */
public final class HeaderContents {
    public final Set<Resource> assets = new HashSet<>();
    public final Map<String, String> prefabHashes = new TreeMap<>();

    private final TraitVersions versions;
    private final EntryLayout layout;
    private final Storage storage;
    private final AssetVisitor collector = AssetReferences.into(assets);
    private final List<JsonNode> keptTrees = new ArrayList<>();
    private final Set<String> keptText = new HashSet<>();

    public HeaderContents(EntryWriter writer) {
        this.versions = writer.versions;
        this.layout = writer.layout;
        this.storage = layout.storage;
    }

    /** Recursion here is bounded by how deep the layout lets nodes nest. */
    public void addEntry(long entity) {
        Instance instance = layout.instanceOf(entity);
        if (instance == null) {
            AssetReferences.ofEntity(storage, entity, collector);
            addNotesAndNodes(entity);
            return;
        }
        CompiledPrefab compiled = instance.compiled();
        collector.visit("prefab", compiled.guid());
        prefabHashes.put(compiled.guid(), compiled.hash());
        for (int index = 0; index < instance.members().length; index++) {
            long member = instance.members()[index];
            if (layout.isMemberOf(instance, member)) {
                Set<Resource> own = new HashSet<>();
                AssetReferences.ofEntity(storage, member, AssetReferences.into(own));
                AssetReferences.ofSubject(
                        storage.registry.types(),
                        compiled.subject(index, other -> ""),
                        (kind, reference) -> own.remove(new Resource(kind, reference)));
                assets.addAll(own);
                addNotesAndNodes(member);
            }
        }
    }

    private void addNotesAndNodes(long entity) {
        PreservedData kept = PreservedData.of(storage, entity);
        if (kept != PreservedData.NOTHING) {
            kept.forEachTree(keptTrees::add);
            versions.survey(kept, layout.instanceOf(entity) != null);
            if (kept.bare != null && kept.keys != null) {
                collector.visit("prefab", JsonTrees.string(kept.keys.path("prefab")));
            }
        }
        layout.addedUnder(entity).forEach(this::addEntry);
    }

    void addKept(JsonNode tree) {
        keptTrees.add(tree);
    }

    /** Whether data that nothing here understands holds this reference, alone or inside other text. */
    boolean mentions(String reference) {
        keptTrees.forEach(this::gatherText);
        keptTrees.clear();
        return keptText.contains(reference) || keptText.stream().anyMatch(text -> text.contains(reference));
    }

    private void gatherText(JsonNode tree) {
        if (tree.isTextual()) {
            keptText.add(tree.textValue());
        }
        tree.fieldNames().forEachRemaining(keptText::add);
        tree.forEach(this::gatherText);
    }
}
