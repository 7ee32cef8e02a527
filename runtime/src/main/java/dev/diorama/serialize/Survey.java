package dev.diorama.serialize;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.Resources.Resource;
import dev.diorama.serialize.Template.Instance;
import dev.diorama.trait.AssetVisitor;
import dev.diorama.world.storage.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What some entries add to a file's header, which is written ahead of them. */
final class Survey {
    final Set<Resource> assets = new HashSet<>();
    final Map<String, String> prefabHashes = new TreeMap<>();

    private final TraitVersions versions;
    private final Layout layout;
    private final Storage storage;
    private final AssetVisitor collector = AssetReferences.into(assets);
    private final List<JsonNode> keptTrees = new ArrayList<>();
    private final Set<String> keptText = new HashSet<>();

    Survey(EntryWriter writer) {
        this.versions = writer.versions;
        this.layout = writer.layout;
        this.storage = layout.storage;
    }

    /** Recursion here is bounded by how deep the layout lets nodes nest. */
    void addEntry(long entity) {
        Instance instance = layout.instanceOf(entity);
        if (instance == null) {
            AssetReferences.ofEntity(storage, entity, collector);
            addNotesAndNodes(entity);
            return;
        }
        Template template = instance.template();
        collector.visit("prefab", template.guid());
        prefabHashes.put(template.guid(), template.hash());
        for (int index = 0; index < instance.members().length; index++) {
            long member = instance.members()[index];
            if (layout.isMemberOf(instance, member)) {
                Set<Resource> own = new HashSet<>();
                AssetReferences.ofEntity(storage, member, AssetReferences.into(own));
                AssetReferences.ofSubject(
                        storage.registry.types(),
                        template.subject(index, other -> ""),
                        (kind, reference) -> own.remove(new Resource(kind, reference)));
                assets.addAll(own);
                addNotesAndNodes(member);
            }
        }
    }

    private void addNotesAndNodes(long entity) {
        Kept kept = Kept.of(storage, entity);
        if (kept != Kept.NOTHING) {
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
