package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.format.Entries;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.SceneFormat;
import dev.diorama.problem.Place;
import dev.diorama.tools.project.Identities.Entity;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What checks across files need of a scene, so that only one scene's whole tree is in memory at a time. */
final class SceneOutline {
    final String path;
    final String sceneId;
    final JsonNode baseScene;
    final JsonNode subscenes;
    /** Where each guid of an entry or an added node first stands. */
    final Map<String, Place> guids = new LinkedHashMap<>();
    /** Where each singleton trait first stands. */
    final Map<String, Place> singletons = new HashMap<>();

    private final List<Entity> instances = new ArrayList<>();

    /** Outlines a scene, reporting the guids and singletons that it holds twice. */
    SceneOutline(JsonNode scene, Identities identities, Schema schema, FileFindings findings) {
        path = findings.file();
        sceneId = identities.sceneId;
        baseScene = scene.path("baseScene");
        subscenes = scene.path("subscenes");
        for (Entity entry : identities.entities) {
            for (Entity entity : Identities.withAdded(entry)) {
                add(entity, schema, findings);
            }
        }
    }

    private void add(Entity entity, Schema schema, FileFindings findings) {
        JsonNode node = entity.node();
        JsonNode attribute = Entries.attribute(node, "guid");
        Place named = entity.guid().equals(attribute.textValue())
                ? JsonTrees.placeOf(path, attribute)
                : JsonTrees.placeOf(path, node, "guid");
        Place earlier = guids.putIfAbsent(entity.guid(), named);
        if (earlier != null) {
            findings.listener().report(Composition.duplicateGuid(entity.guid(), named, earlier));
        } else if (!Entries.prefab(node).isEmpty()) {
            instances.add(entity);
        }
        for (Map.Entry<String, JsonNode> held : node.path("traits").properties()) {
            FieldSchema trait = schema.trait(held.getKey());
            if (trait != null && trait.category().equals("resource")) {
                Place place = JsonTrees.placeOf(path, held.getValue());
                Place first = singletons.putIfAbsent(trait.name, place);
                if (first != null) {
                    findings.listener().report(Composition.duplicateSingleton(trait.name, place, first));
                }
            }
        }
    }

    /** Takes this scene's guids out of {@code wanted}, and maps each to itself or, for a member, to its instance's. */
    Map<String, String> claim(Set<String> wanted, Prefabs prefabs) {
        Map<String, String> anchors = new HashMap<>();
        wanted.removeIf(guid -> guids.containsKey(guid) && anchors.put(guid, guid) == null);
        long budget = SceneFormat.MAX_ENTITIES;
        for (int at = 0; at < instances.size() && !wanted.isEmpty() && budget > 0; at++) {
            Entity root = instances.get(at);
            Instance instance = Instance.of(prefabs, root.node());
            if (instance != null) {
                budget -= prefabs.count(instance.prefab());
                instance.forEachMember(root.guid(), (guid, member) -> {
                    if (wanted.remove(guid)) {
                        anchors.put(guid, root.guid());
                    }
                });
            }
        }
        return anchors;
    }
}
