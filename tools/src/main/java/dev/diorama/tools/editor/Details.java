package dev.diorama.tools.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.core.Transform;
import dev.diorama.internal.Facades;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.image.EntityEdits;
import dev.diorama.world.World;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Vector3f;

/** What the inspector shows of the selection. */
final class Details {
    private static final int MAX_REFERRERS = 100;

    private Details() {}

    /**
     * The last of some entities that the world has, with only the traits that all of them share, the fields in which they
     * differ, and each one's handle. An empty object if the world has none of them.
     */
    static ObjectNode of(SceneManager scenes, List<String> guids) {
        World world = scenes.world();
        List<String> living = guids.stream()
                .filter(guid -> world.findByGuid(guid) != World.NONE)
                .toList();
        if (living.isEmpty()) {
            return JsonTrees.object();
        }
        ObjectNode json = of(scenes, living.get(living.size() - 1));
        ObjectNode traits = json.withObjectProperty("traits");
        ObjectNode mixed = json.putObject("mixed");
        ArrayNode members = json.putArray("selection");
        EntityEdits edits = new EntityEdits(Facades.inside(world));
        for (String guid : living) {
            long entity = world.findByGuid(guid);
            members.addObject()
                    .put("guid", guid)
                    .put("handle", Long.toString(entity))
                    .put("scene", scenes.sceneOf(entity).path());
            ObjectNode own = edits.traitsOf(entity);
            traits.properties().removeIf(trait -> !own.has(trait.getKey()));
            traits.forEachEntry((trait, fields) -> {
                if (!fields.equals(own.get(trait))) {
                    ObjectNode differing = mixed.withObjectProperty(trait);
                    Stream.concat(fields.propertyStream(), own.get(trait).propertyStream())
                            .map(Map.Entry::getKey)
                            .filter(field ->
                                    !fields.path(field).equals(own.get(trait).path(field)))
                            .forEach(field -> differing.put(field, true));
                }
            });
        }
        return json;
    }

    /** The entities that refer to one, with their fields. */
    static ObjectNode referrers(SceneManager scenes, String guid) {
        World world = scenes.world();
        Map<Long, Set<String>> found = new EntityEdits(Facades.inside(world)).referrersOf(world.findByGuid(guid));
        // Every member of an instance names its root.
        found.values().forEach(fields -> fields.removeIf(field -> field.startsWith(Entries.INSTANCE + ".")));
        found.values().removeIf(Set::isEmpty);
        ObjectNode json = JsonTrees.object().put("total", found.size());
        ArrayNode items = json.putArray("items");
        found.entrySet().stream()
                .limit(MAX_REFERRERS)
                .forEach(referrer -> items.addObject()
                        .put("guid", world.guid(referrer.getKey()))
                        .put("name", scenes.graph().name(referrer.getKey()))
                        .put("fields", String.join(", ", referrer.getValue())));
        return json;
    }

    private static ObjectNode of(SceneManager scenes, String guid) {
        World world = scenes.world();
        long entity = world.findByGuid(guid);
        ObjectNode json = JsonTrees.object();
        EntityEdits edits = new EntityEdits(Facades.inside(world));
        ObjectNode traits = edits.traitsOf(entity);
        json.put("guid", guid).put("scene", scenes.sceneOf(entity).path()).set("traits", traits);
        addNames(scenes, traits, json.putObject("names"));
        ArrayNode ancestors = json.putArray("ancestors");
        for (long above = scenes.graph().parent(entity);
                above != World.NONE;
                above = scenes.graph().parent(above)) {
            ancestors.add(world.guid(above));
        }
        if (world.has(entity, Transform.class)) {
            Vector3f position = scenes.graph().worldPosition(entity, new Vector3f());
            if (position.isFinite()) {
                json.putArray("position").add(position.x).add(position.y).add(position.z);
            }
        }
        if (scenes.prefabs().rootOf(entity) != World.NONE) {
            json.put("prefab", edits.prefabOf(entity))
                    .put("root", world.guid(scenes.prefabs().rootOf(entity)))
                    .set("overrides", new Instances(Facades.inside(world)).overridesOf(entity));
            ArrayNode inherited = json.putArray("inherited");
            traits.fieldNames().forEachRemaining(trait -> {
                if (!edits.inherited(entity, trait).isMissingNode()) {
                    inherited.add(trait);
                }
            });
        }
        return json;
    }

    /** The name behind every string that is an entity's guid, since unregistered traits have references too. */
    private static void addNames(SceneManager scenes, JsonNode value, ObjectNode names) {
        long target = value.isTextual() ? scenes.world().findByGuid(value.textValue()) : World.NONE;
        if (target != World.NONE) {
            names.put(value.textValue(), scenes.graph().name(target));
        }
        value.fieldNames().forEachRemaining(key -> addNames(scenes, TextNode.valueOf(key), names));
        value.forEach(part -> addNames(scenes, part, names));
    }
}
