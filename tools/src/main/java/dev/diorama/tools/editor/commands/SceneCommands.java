package dev.diorama.tools.editor.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.Scene;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.editor.model.Disk;
import dev.diorama.tools.editor.model.Refusals;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Commands on what a scene is composed of. A scene that leaves the chain keeps its unsaved edits. */
public final class SceneCommands {
    private static final String SUBSCENES = "subscenes";

    /** What a load survives, and an edit must not bring about. */
    private static final Set<String> BROKEN_CHAIN =
            Set.of("base-cycle", "base-depth", "subscene-cycle", "missing-subscene", "duplicate-scene-id");

    private SceneCommands() {}

    /** Builds the tab's scene on the one at a path, or for the empty path on none. A cycle is refused. */
    public static Command setBase(String basePath) {
        return new Command("Set the base scene", tx -> {
            JsonNode id = basePath.isEmpty() ? null : TextNode.valueOf(idOf(tx, Disk.scenePath(basePath)));
            recompose(tx, tx.workspace.primary(), "baseScene", id);
        });
    }

    private static String idOf(Transaction tx, String path) {
        String id = tx.scenes.assets().manifest().guidOf(path);
        if (id == null) {
            throw Refusals.of("missing-file", "There is no scene at " + path + ".");
        }
        return id;
    }

    /** Lists a scene among another's subscenes, and loads it. */
    public static Command addSubscene(String hostPath, String subscenePath) {
        return onList("Add a subscene", hostPath, items -> {
            String path = Disk.scenePath(subscenePath);
            if (items.findValuesAsText("path").contains(path)) {
                throw Refusals.of("duplicate-scene-id", path + " is a subscene of this scene already.");
            }
            String name = path.replaceFirst(".*/", "").replaceFirst("(\\.scene)?\\.json$", "");
            String id = name;
            for (int copy = 2; items.findValuesAsText("id").contains(id); copy++) {
                id = name + "-" + copy;
            }
            items.addObject()
                    .put("id", id)
                    .put("path", path)
                    .put("loaded", true)
                    .put("locked", false);
        });
    }

    /** Takes a subscene off its host's list. Its file stays. */
    public static Command removeSubscene(String hostPath, String id) {
        return onItem("Remove a subscene", hostPath, id, ArrayNode::remove);
    }

    /** Loads or unloads a subscene. */
    public static Command setSubsceneLoaded(String hostPath, String id, boolean loaded) {
        return setFlag(loaded ? "Load a subscene" : "Unload a subscene", hostPath, id, "loaded", loaded);
    }

    /** Locks or unlocks a subscene, and with it those below it. */
    public static Command setSubsceneLocked(String hostPath, String id, boolean locked) {
        return setFlag(locked ? "Lock a subscene" : "Unlock a subscene", hostPath, id, "locked", locked);
    }

    private static Command setFlag(String label, String hostPath, String id, String key, boolean value) {
        return onItem(label, hostPath, id, (items, at) -> ((ObjectNode) items.get(at)).put(key, value));
    }

    private static Command onItem(String label, String hostPath, String id, ObjIntConsumer<ArrayNode> edit) {
        return onList(label, hostPath, items -> {
            for (int at = 0; at < items.size(); at++) {
                if (id.equals(items.get(at).path("id").textValue())) {
                    edit.accept(items, at);
                    return;
                }
            }
            throw Refusals.edit("The scene has no subscene \"" + id + "\".");
        });
    }

    private static Command onList(String label, String hostPath, Consumer<ArrayNode> edit) {
        return new Command(label, tx -> {
            Scene host = tx.scene(hostPath);
            JsonNode old = LoadedScene.of(host).document.header(SUBSCENES);
            if (!old.isArray() && !old.isMissingNode()) {
                throw Refusals.of("wrong-type", "\"subscenes\" in " + host.path() + " is no list. Mend the file.");
            }
            ArrayNode items = old.isArray() ? old.deepCopy() : JsonTrees.array();
            edit.accept(items);
            recompose(tx, host, SUBSCENES, items.isEmpty() ? null : items);
        });
    }

    /** Breakage that the files had before does not stand in the way of another edit. */
    private static void recompose(Transaction tx, Scene scene, String key, @Nullable JsonNode value) {
        List<String> known =
                tx.workspace.compose().stream().map(Problem::message).toList();
        for (Problem problem : tx.setHeader(scene, key, value)) {
            if (BROKEN_CHAIN.contains(problem.code()) && !known.contains(problem.message())) {
                throw problem.code().equals("base-cycle")
                        ? Refusals.of("base-cycle", "A scene cannot be built on itself, directly or through its bases.")
                        : new ProblemException(problem.code(), problem.place(), problem.message());
            }
        }
    }
}
