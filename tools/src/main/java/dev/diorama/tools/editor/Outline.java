package dev.diorama.tools.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.PrefabInstance;
import dev.diorama.core.Time;
import dev.diorama.core.Transient;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.image.EntityEdits;
import dev.diorama.tools.live.WorldReader;
import dev.diorama.world.World;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * A window on the hierarchy's rows, so that the page never holds more than a screenful. The request says which entities
 * are {@code open}, which scenes are {@code toggled} from their default, what to {@code search} for, and either the
 * {@code offset} of the window or a guid to {@code reveal} in it. For two guids in {@code between}, the reply lists those of the rows from one to the other.
 */
final class Outline {
    private static final int MAX_ROWS = 500;

    private final SceneManager scenes;
    private final World world;
    private final SceneGraph graph;
    private final EntityEdits edits;
    private final JsonNode request;
    private final String search;
    private final Set<Long> open = new HashSet<>();
    private final Set<String> toggled = new HashSet<>();

    /** By row: the entity, or none for a scene's heading. */
    private final LongList entities = new LongList();

    private final LongList depths = new LongList();
    private final Map<Integer, ObjectNode> headings = new LinkedHashMap<>();

    Outline(SceneManager scenes, JsonNode request) {
        this.scenes = scenes;
        this.world = scenes.world();
        this.graph = scenes.graph();
        this.edits = new EntityEdits(Facades.inside(world));
        this.request = request;
        this.search = request.path("search").asText().strip();
        request.path("open").forEach(guid -> open.add(world.findByGuid(guid.asText())));
        request.path("toggled").forEach(path -> toggled.add(path.asText()));
    }

    ObjectNode window() {
        rootsByScene().forEach((owner, roots) -> addScene(sceneOf(owner, roots), roots));
        int count = Math.min(request.path("count").asInt(), MAX_ROWS);
        int revealed = rowOf(world.findByGuid(request.path("reveal").asText()));
        int wanted = revealed < 0 ? request.path("offset").asInt() : revealed - count / 2;
        int offset = Math.max(0, Math.min(wanted, entities.size() - count));
        ObjectNode json = JsonTrees.object()
                .put("total", entities.size())
                .put("offset", offset)
                .put("revealed", revealed);
        addBetween(json.putArray("between"));
        ArrayNode rows = json.putArray("rows");
        for (int row = offset; row < Math.min(entities.size(), offset + count); row++) {
            rows.add(headings.containsKey(row) ? headings.get(row) : describe(entities.get(row), depths.get(row)));
        }
        return json;
    }

    private void addBetween(ArrayNode guids) {
        int from = rowOf(world.findByGuid(request.at("/between/0").asText()));
        int to = rowOf(world.findByGuid(request.at("/between/1").asText()));
        for (int step = 0; from >= 0 && to >= 0 && step <= Math.abs(to - from); step++) {
            long entity = entities.get(from + step * Integer.signum(to - from));
            if (entity != World.NONE) {
                guids.add(world.guid(entity));
            }
        }
    }

    private String labelOf(long entity) {
        return edits.labelOf(entity, graph.name(entity));
    }

    /** A running game also has entities that were carried out of scenes that are gone. */
    private Map<Owner, LongList> rootsByScene() {
        Map<Owner, LongList> roots = new LinkedHashMap<>();
        scenes.loadedScenes().forEach(scene -> roots.put(LoadedScene.of(scene).document.owner, new LongList()));
        for (long root : graph.children(World.NONE)) {
            // The runtime's stand-in clock is nobody's work.
            if (!(world.has(root, Transient.class) && world.has(root, Time.class))) {
                roots.computeIfAbsent(Facades.inside(world).owner(root), unused -> new LongList())
                        .add(root);
            }
        }
        return roots;
    }

    private Scene sceneOf(Owner owner, LongList roots) {
        return roots.isEmpty() ? scenes.scene(owner.guid) : scenes.sceneOf(roots.get(0));
    }

    private void addScene(Scene scene, LongList roots) {
        boolean loaded = scene.state() != Scene.State.UNLOADED;
        boolean isOpen =
                !search.isEmpty() || (loaded && scene.role() == Scene.Role.BASE) == toggled.contains(scene.path());
        headings.put(
                entities.size(),
                JsonTrees.object()
                        .put("scene", scene.path())
                        .put("name", scene.name())
                        .put("role", loaded ? WorldReader.roleOf(scene) : "carried")
                        .put("open", isOpen)
                        .put("size", roots.isEmpty() ? 0 : sizeOf(scene)));
        addRow(World.NONE, 0);
        if (isOpen) {
            addTrees(roots.toArray());
        }
    }

    private int sizeOf(Scene scene) {
        long clock = world.findSingleton(Time.class);
        boolean hidesClock = world.has(clock, Transient.class) && scenes.sceneOf(clock) == scene;
        return Facades.inside(world).holdings.entitiesOf(LoadedScene.of(scene).document.owner).length
                - (hidesClock ? 1 : 0);
    }

    /** Depth first and without recursion, since a hierarchy's depth has no limit. A search lists its matches flat. */
    private void addTrees(long[] roots) {
        String needle = search.toLowerCase(Locale.ROOT);
        long named = world.findByGuid(search);
        LongList pending = new LongList();
        push(pending, roots, 0);
        while (!pending.isEmpty()) {
            long depth = pending.removeLast();
            long entity = pending.removeLast();
            if (search.isEmpty()) {
                addRow(entity, depth);
            } else if (entity == named
                    || graph.name(entity).toLowerCase(Locale.ROOT).contains(needle)
                    || labelOf(entity).toLowerCase(Locale.ROOT).contains(needle)) {
                addRow(entity, 0);
            }
            if (hasChildren(entity) && (!search.isEmpty() || open.contains(entity))) {
                push(pending, graph.children(entity), depth + 1);
            }
        }
    }

    private static void push(LongList pending, long[] siblings, long depth) {
        for (int at = siblings.length - 1; at >= 0; at--) {
            pending.add(siblings[at]);
            pending.add(depth);
        }
    }

    private void addRow(long entity, long depth) {
        entities.add(entity);
        depths.add(depth);
    }

    private boolean hasChildren(long entity) {
        return Facades.inside(world).parentLinks.firstChild((int) entity) != 0;
    }

    private int rowOf(long entity) {
        for (int row = 0; entity != World.NONE && row < entities.size(); row++) {
            if (entities.get(row) == entity) {
                return row;
            }
        }
        return -1;
    }

    private ObjectNode describe(long entity, long depth) {
        boolean branch = search.isEmpty() && hasChildren(entity);
        long parent = graph.parent(entity);
        return JsonTrees.object()
                .put("guid", world.guid(entity))
                .put("name", graph.name(entity))
                .put("label", labelOf(entity))
                .put("scene", scenes.sceneOf(entity).path())
                .put("under", search.isEmpty() || parent == World.NONE ? "" : graph.name(parent))
                .put("depth", depth)
                .put("branch", branch)
                .put("open", branch && open.contains(entity))
                .put("active", world.isActiveInHierarchy(entity))
                .put("instance", scenes.prefabs().rootOf(entity) == entity)
                .put("member", world.has(entity, PrefabInstance.class));
    }
}
