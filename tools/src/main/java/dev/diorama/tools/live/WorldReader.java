package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.Time;
import dev.diorama.core.Transient;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.StorageCopy;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.LongFunction;

/** Reads a world as it is now, on the game thread. */
public final class WorldReader {
    private final SceneManager scenes;
    private final SceneWriter writer;

    /** A reader that is good until the world next changes. */
    public WorldReader(SceneManager scenes) {
        this.scenes = scenes;
        this.writer = new SceneWriter(Facades.inside(scenes.world()), new Migrations(List.of()));
    }

    /** Every entity, scene by scene and each before its children. Those carried out of their scene come last. */
    public long[] entities() {
        Set<Scene> owners = new LinkedHashSet<>(scenes.loadedScenes());
        Facades.inside(scenes.world()).forEach(entity -> owners.add(scenes.sceneOf(entity)));
        return owners.stream()
                .flatMapToLong(scene -> Arrays.stream(scene.roots()))
                .flatMap(root -> Arrays.stream(scenes.graph().subtree(root)))
                .toArray();
    }

    /** The {@link #entities} without the clock that the runtime adds where no scene has one. */
    public long[] authoredEntities() {
        World world = scenes.world();
        return Arrays.stream(entities())
                .filter(entity -> !(world.has(entity, Time.class) && world.has(entity, Transient.class)))
                .toArray();
    }

    /** An entity's traits in their saved form, unknown ones included. */
    public ObjectNode savedTraits(long entity) {
        return writer.traitsOf(entity);
    }

    /** As {@link #savedTraits}, for any thread and as things are now. It only copies columns. */
    LongFunction<ObjectNode> freeze() {
        Storage live = Facades.inside(scenes.world());
        // Guids are minted on first use, and one that the copy minted would name nothing in the world.
        live.forEach(entity -> {
            var unused = scenes.world().guid(entity);
        });
        return new SceneWriter(StorageCopy.of(live), new Migrations(List.of()))::traitsOf;
    }

    /** The guid, path and role of each scene. */
    public static ArrayNode describe(List<Scene> scenes) {
        ArrayNode json = JsonTrees.array();
        scenes.forEach(scene -> json.addObject()
                .put("guid", scene.guid())
                .put("path", scene.path())
                .put("role", roleOf(scene)));
        return json;
    }

    /** A scene's role, as JSON and the command line spell it. */
    public static String roleOf(Scene scene) {
        return scene.role().name().toLowerCase(Locale.ROOT);
    }

    /** A computed number, whose sign means nothing at zero. */
    public static JsonNode measured(float value) {
        return JsonTrees.number(value + 0f);
    }
}
