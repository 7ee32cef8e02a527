package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.format.Entries;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.Migrations;
import dev.diorama.format.Resources;
import dev.diorama.format.SceneFormat;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.project.Identities.Entity;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.schema.Schema;
import dev.diorama.tools.schema.TraitWalk;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A scene on its way back to its file. It is migrated, has its derived ids written out, and refers to entities only by
 * guid, so that entries can come and go without changing what the others mean.
 */
final class Rewrite {
    final ObjectNode scene;
    final Identities identities;

    private final String path;
    private final Schema schema;
    private final Set<String> mentionedBefore;
    private final Set<Resources.Resource> usedBefore;

    /** Takes over a tree, which it changes. */
    Rewrite(String path, JsonNode tree, Schema schema, Migrations migrations) {
        this.path = path;
        this.schema = schema;
        ObjectNode file = SceneFormat.requireEntities(path, tree);
        if (ProjectFiles.isPrefab(path, file)) {
            throw new ProblemException(
                    "not-a-scene",
                    JsonTrees.placeOf(path, file, "entities"),
                    "This file is a prefab, and only a scene can be rewritten here.");
        }
        scene = migrations.scene(path, file).tree();
        identities = new Identities(path, scene);
        replaceNumbers();
        identities.entities.forEach(Rewrite::stampGuid);
        if (scene.path("id").asText("").isEmpty() && !scene.path("id").isContainerNode()) {
            scene.put("id", identities.sceneId);
        }
        scene.set("version", JsonTrees.number((long) SceneFormat.VERSION));
        mentionedBefore = Mentions.in(scene.path("entities"));
        usedBefore = used();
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
                return field.kind.equals("entity") && value.isNumber()
                        ? TextNode.valueOf(identities.target(value))
                        : value;
            }
        };
        walkAll(walk);
    }

    private void refuseLikelyReference(String field, JsonNode value) {
        if (value.isObject()) {
            value.properties().forEach(inner -> refuseLikelyReference(field + "." + inner.getKey(), inner.getValue()));
        }
        Entries.items(value).forEach(item -> refuseLikelyReference(field, item));
        Entity target =
                (field.endsWith("Id") || field.endsWith("Ids")) && JsonTrees.isLong(value) && value.longValue() > 0
                        ? identities.byId.get(value.longValue())
                        : null;
        if (target != null && target.node().has("id")) {
            throw new ProblemException(
                    "numeric-reference",
                    JsonTrees.placeOf(path, value),
                    field + " may refer to " + Entries.label(target.node()) + " by its id " + value.asText()
                            + ", and a rewrite drops those ids. Give the game's traits with --schema or --classpath,"
                            + " or put the guid \"" + target.guid() + "\" here.");
        }
    }

    private static void stampGuid(Entity entity) {
        ObjectNode entry = entity.node();
        if (JsonTrees.isLong(entry.path("id"))) {
            entry.remove("id");
        }
        if (!Entries.guid(entry).isEmpty()) {
            return;
        }
        // A guid of the wrong type is kept, so the derived one goes in the other place that is read.
        if (entry.path("traits").path(Entries.ATTRIBUTES) instanceof ObjectNode attributes
                && (isTaken(entry) || (Entries.prefab(entry).isEmpty() && !isTaken(attributes)))) {
            attributes.put("guid", entity.guid());
        } else if (!isTaken(entry)) {
            entry.put("guid", entity.guid());
        }
    }

    private static boolean isTaken(JsonNode holder) {
        return holder.hasNonNull("guid") && !holder.get("guid").isTextual();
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
