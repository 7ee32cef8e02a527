package dev.diorama.tools.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.diorama.core.PrefabInstance;
import dev.diorama.core.Transform;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.world.World;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Vector3f;

/** What the top view draws. It is binary and nameless, since it holds every entity and is fetched for every edit. */
final class Points {
    /** Little-endian: three floats of world position, an int of the flags below, and the handle. */
    private static final int BYTES = 24;

    private static final int INACTIVE = 1;
    private static final int MEMBER = 2;
    private static final int IN_BASE = 4;
    private static final int CHILD = 8;

    private Points() {}

    static byte[] of(SceneManager scenes) {
        World world = scenes.world();
        scenes.graph().propagate();
        LongList placed = Facades.inside(world).traits.holders(world.traits().indexOf(Transform.class));
        ByteBuffer out = ByteBuffer.allocate(placed.size() * BYTES).order(ByteOrder.LITTLE_ENDIAN);
        Vector3f position = new Vector3f();
        for (int at = 0; at < placed.size(); at++) {
            long entity = placed.get(at);
            scenes.graph().worldPosition(entity, position);
            out.putFloat(position.x).putFloat(position.y).putFloat(position.z);
            out.putInt((world.isActiveInHierarchy(entity) ? 0 : INACTIVE)
                    | (world.has(entity, PrefabInstance.class) ? MEMBER : 0)
                    | (scenes.sceneOf(entity).role() == Scene.Role.BASE ? IN_BASE : 0)
                    | (scenes.graph().parent(entity) == World.NONE ? 0 : CHILD));
            out.putLong(entity);
        }
        return out.array();
    }

    /**
     * The guid and name of each of the {@code handles} that is still alive, or of the {@code topmost} ones only. Handles are
     * text, which JavaScript keeps exact.
     */
    static ArrayNode names(SceneManager scenes, JsonNode request) {
        SceneGraph graph = scenes.graph();
        Set<Long> entities = request.path("handles")
                .valueStream()
                .map(JsonNode::asLong)
                .filter(scenes.world()::isAlive)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        ArrayNode names = JsonTrees.array();
        for (long entity : entities) {
            if (!request.path("topmost").asBoolean() || !Transaction.isBelowAny(graph, entity, entities)) {
                names.addObject()
                        .put("handle", Long.toString(entity))
                        .put("guid", scenes.world().guid(entity))
                        .put("name", graph.name(entity));
            }
        }
        return names;
    }
}
