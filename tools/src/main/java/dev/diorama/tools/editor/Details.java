package dev.diorama.tools.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.core.Transform;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.image.EntityEdits;
import dev.diorama.world.World;
import org.joml.Vector3f;

/** What the inspector shows of one entity. */
final class Details {
    private Details() {}

    /** An object with no {@code guid} if the world has no such entity. */
    static ObjectNode of(SceneManager scenes, String guid) {
        World world = scenes.world();
        long entity = world.findByGuid(guid);
        ObjectNode json = JsonTrees.object();
        if (entity == World.NONE) {
            return json;
        }
        EntityEdits edits = new EntityEdits(Facades.inside(world));
        ObjectNode traits = edits.traitsOf(entity);
        json.put("guid", guid)
                .put("handle", Long.toString(entity))
                .put("scene", scenes.sceneOf(entity).path())
                .set("traits", traits);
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
