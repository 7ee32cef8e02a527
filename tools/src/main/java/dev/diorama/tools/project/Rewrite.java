package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.format.Resources;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.read.SourceMap;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.schema.Schema;
import dev.diorama.tools.schema.TraitWalk;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A scene on its way back to its file. It is migrated, has its derived ids written out, and refers to entities only by
 * guid, so that entries can come and go without changing what the others mean.
 */
final class Rewrite {
    final ObjectNode scene;
    /** What the loader makes of the scene as it was read. */
    final List<FileEntity> entities;

    /** The entry that each number names. */
    final Map<Long, FileEntity> byId = new HashMap<>();

    private final String path;
    private final Schema schema;
    private final Set<String> mentionedBefore;
    private final Set<Resources.Resource> usedBefore;

    /** Takes over a tree, which it changes. */
    Rewrite(String path, JsonNode tree, ProjectFiles files) {
        this.path = path;
        this.schema = files.schema;
        ObjectNode file = SceneFormat.requireEntities(path, tree);
        if (ProjectFiles.isPrefab(path, file)) {
            throw new ProblemException(
                    "not-a-scene",
                    JsonTrees.placeOf(path, file, "entities"),
                    "This file is a prefab, and only a scene can be rewritten here.");
        }
        scene = files.prefabs.migrateScene(path, file).requireComplete();
        SourceMap map = files.map(path, scene);
        entities = FileEntity.allOf(path, scene, map);
        List<FileEntity> entries = entities.stream().filter(FileEntity::isEntry).toList();
        map.entriesById().forEach((id, entry) -> byId.put(id, entries.get(entry)));
        replaceNumbers();
        entities.stream().filter(entity -> entity.member == 0).forEach(Rewrite::stampGuid);
        if (scene.path("id").asText("").isEmpty() && !scene.path("id").isContainerNode()) {
            scene.put("id", map.sceneId());
        }
        scene.set("version", JsonTrees.number((long) SceneFormat.VERSION));
        mentionedBefore = Mentions.in(scene.path("entities"));
        usedBefore = used();
    }

    /** The guid that a reference names: empty for none, and the digits themselves for a number that names nothing. */
    String guidOf(JsonNode reference) {
        if (!JsonTrees.isLong(reference)) {
            return JsonTrees.string(reference);
        }
        FileEntity entry = byId.get(reference.longValue());
        return reference.longValue() == 0 ? "" : entry == null ? reference.asText() : entry.guid;
    }

    private void replaceNumbers() {
        TraitWalk walk = new TraitWalk(schema) {
            @Override
            public void unknownTrait(String name, JsonNode fields) {
                refuseLikelyReference(name, fields);
            }

            @Override
            public JsonNode leaf(String at, FieldSchema field, JsonNode value) {
                // A number that names nothing becomes text too: entries are renumbered, and it might then name one.
                return field.kind.equals("entity") && value.isNumber() ? respelled(value) : value;
            }
        };
        walkAll(walk);
        for (FileEntity entity : entities) {
            if (entity.member == 0 && entity.prefab != null) {
                entity.node
                        .path("moved")
                        .propertyStream()
                        .filter(move -> JsonTrees.isLong(move.getValue()))
                        .forEach(move -> move.setValue(respelled(move.getValue())));
            }
        }
    }

    private JsonNode respelled(JsonNode number) {
        FileEntity target = JsonTrees.isLong(number) && number.longValue() != 0 ? byId.get(number.longValue()) : null;
        if (target != null && target.isSetAside) {
            throw new ProblemException(
                    "numeric-reference",
                    JsonTrees.placeOf(path, number),
                    "This number names " + Entries.label(target.node) + ", whose guid \"" + target.guid
                            + "\" another entity has too. A rewrite refers by guid, so give it a guid of its own first.");
        }
        return TextNode.valueOf(guidOf(number));
    }

    private void refuseLikelyReference(String field, JsonNode value) {
        if (value.isObject()) {
            value.properties().forEach(inner -> refuseLikelyReference(field + "." + inner.getKey(), inner.getValue()));
        }
        Entries.items(value).forEach(item -> refuseLikelyReference(field, item));
        FileEntity target =
                (field.endsWith("Id") || field.endsWith("Ids")) && JsonTrees.isLong(value) && value.longValue() > 0
                        ? byId.get(value.longValue())
                        : null;
        if (target != null && target.node.has("id")) {
            throw new ProblemException(
                    "numeric-reference",
                    JsonTrees.placeOf(path, value),
                    field + " may refer to " + Entries.label(target.node) + " by its id " + value.asText()
                            + ", and a rewrite drops those ids. Give the game's traits with --schema or --classpath,"
                            + " or put the guid \"" + target.guid + "\" here.");
        }
    }

    private static void stampGuid(FileEntity entity) {
        if (entity.isEntry() && JsonTrees.isLong(entity.node.path("id"))) {
            entity.node.remove("id");
        }
        entity.stampGuid();
    }

    void walkAll(TraitWalk walk) {
        scene.path("entities")
                .forEach(entry -> Entries.forEachTraits(entry, (traits, isOverride) -> walk.traits(traits)));
    }

    private Set<Resources.Resource> used() {
        Set<Resources.Resource> used = new HashSet<>();
        walkAll(new TraitWalk(schema) {
            @Override
            public void asset(String at, String kind, String reference, JsonNode holder) {
                used.add(new Resources.Resource(kind, reference));
            }
        });
        return used;
    }

    /** The file's bytes. Its resources follow the edits, and keep what only the game's classes could account for. */
    byte[] print() {
        Set<String> mentioned = Mentions.in(scene.path("entities"));
        Predicate<String> stays = reference -> mentioned.contains(reference) || !mentionedBefore.contains(reference);
        Set<Resources.Resource> added = used();
        added.removeAll(usedBefore);
        if (!scene.has("resources") || scene.get("resources").isArray()) {
            scene.set("resources", Resources.build(added, scene.get("resources"), stays));
        }
        if (scene.get("prefabHashes") instanceof ObjectNode hashes) {
            hashes.properties().removeIf(hash -> !stays.test(hash.getKey()));
        }
        for (String optional : List.of("subscenes", "prefabHashes", "traitVersions")) {
            if (scene.path(optional).isContainerNode() && scene.path(optional).isEmpty()) {
                scene.remove(optional);
            }
        }
        KeyOrder.scene(scene, schema);
        return JsonTrees.print(scene);
    }
}
