package dev.diorama.tools.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.Transform;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.live.WorldReader;
import dev.diorama.tools.project.OpenedSave;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Loads a scene or a save through the real runtime and prints its tree.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class InspectCommand extends WorldCommand {
    /** Hierarchies have no depth limit, and output must not grow with its square. */
    private static final int DEEPEST_INDENT = 40;

    @Parameters(paramLabel = "SCENE", description = "A scene's file, or a .save.")
    Path scene;

    @Option(names = "--then", paramLabel = "SCENE", description = "Swaps to this scene next. Repeatable.")
    List<Path> later = new ArrayList<>();

    @Option(names = "--json", description = "Prints scenes, entities and warnings as JSON.")
    boolean json;

    @Override
    public Integer call() {
        if (SaveFiles.isSave(scene)) {
            return inspectSave();
        }
        return afterLoading(Stream.concat(Stream.of(scene), later.stream()).toList(), (scenes, project, warnings) -> {
            if (json) {
                print(describe(scenes, warnings));
            } else {
                Terminal.print(err(), warnings);
                printTree(scenes);
            }
        });
    }

    private int inspectSave() {
        if (!later.isEmpty()) {
            throw new CommandLine.ParameterException(spec.commandLine(), "--then follows a scene, not a save.");
        }
        SaveFiles saves = saveFiles(scene, null);
        try (OpenedSave save = saves.open(scene)) {
            List<Problem> warnings = new ArrayList<>(saves.findingsOf(scene, save));
            if (!saves.hasProject()) {
                warnings.add(Problem.warning("no-project", Place.of(scene.toString()), NO_PROJECT));
            }
            ObjectNode about = JsonTrees.object();
            Stream.of("slot", "savedAt", "summary")
                    .forEach(
                            key -> about.put(key, JsonTrees.string(save.header().path(key))));
            if (json) {
                ObjectNode result = describe(save.scenes(), warnings).setAll(about);
                save.remembered().forEach(result.putArray("remembered")::add);
                result.putArray("edits")
                        .addAll(save.edits().stream().map(SaveFiles::toJson).toList());
                print(result);
                return Diorama.FINE;
            }
            Terminal.print(err(), warnings);
            about.forEachEntry((key, value) -> out().println(Terminal.plain(key + ": " + value.asText())));
            printTree(save.scenes());
            save.remembered().forEach(name -> out().println(Terminal.plain(name + " (remembered)")));
            if (saves.hasProject()) {
                out().println("Loading it takes up " + count(save.edits().size(), "edit") + " of the project's files.");
                Terminal.print(
                        out(), save.edits().stream().map(edit -> "  " + edit).toList());
            }
        }
        return Diorama.FINE;
    }

    private static ObjectNode describe(SceneManager scenes, List<Problem> warnings) {
        WorldReader reader = new WorldReader(scenes);
        World world = scenes.world();
        SceneGraph graph = scenes.graph();
        ObjectNode json = JsonTrees.object().set("scenes", WorldReader.describe(scenes.loadedScenes()));
        ArrayNode entities = json.putArray("entities");
        for (long entity : reader.authoredEntities()) {
            long parent = graph.parent(entity);
            ObjectNode item = entities.addObject()
                    .put("guid", world.guid(entity))
                    .put("name", graph.name(entity))
                    .put("parent", parent == World.NONE ? null : world.guid(parent))
                    .put("scene", scenes.sceneOf(entity).guid())
                    .put("active", world.isActiveInHierarchy(entity));
            if (world.has(entity, Transform.class)) {
                ArrayNode matrix = item.putArray("world");
                for (float cell : graph.worldMatrix(entity, new Matrix4f()).get(new float[16])) {
                    matrix.add(WorldReader.measured(cell));
                }
            }
            item.set("traits", reader.savedTraits(entity));
        }
        ArrayNode found = json.putArray("warnings");
        warnings.forEach(warning -> found.addObject()
                .put("code", warning.code())
                .put("message", warning.message())
                .put("file", warning.place().file())
                .put("line", warning.place().line()));
        return json;
    }

    /** Each entity right after its parent or that one's earlier descendants. */
    private static List<Long> parentsFirst(SceneGraph graph, WorldReader reader) {
        Map<Long, List<Long>> children = new HashMap<>();
        for (long entity : reader.authoredEntities()) {
            children.computeIfAbsent(graph.parent(entity), unused -> new ArrayList<>())
                    .add(entity);
        }
        children.values().forEach(Collections::reverse);
        List<Long> ordered = new ArrayList<>();
        List<Long> open = new ArrayList<>(children.getOrDefault(World.NONE, List.of()));
        while (!open.isEmpty()) {
            long entity = open.remove(open.size() - 1);
            ordered.add(entity);
            open.addAll(children.getOrDefault(entity, List.of()));
        }
        return ordered;
    }

    private void printTree(SceneManager scenes) {
        WorldReader reader = new WorldReader(scenes);
        Map<Long, Integer> depths = new HashMap<>();
        Map<Scene, List<String>> lines = new LinkedHashMap<>();
        scenes.loadedScenes().forEach(loaded -> lines.put(loaded, new ArrayList<>()));
        for (long entity : parentsFirst(scenes.graph(), reader)) {
            int depth = depths.getOrDefault(scenes.graph().parent(entity), 0) + 1;
            depths.put(entity, depth);
            List<String> traits = new ArrayList<>();
            reader.savedTraits(entity).fieldNames().forEachRemaining(traits::add);
            traits.remove("EntityAttributes");
            String name = scenes.graph().name(entity);
            lines.computeIfAbsent(scenes.sceneOf(entity), carried -> new ArrayList<>())
                    .add("  ".repeat(Math.min(depth, DEEPEST_INDENT))
                            + (name.isEmpty() ? "(unnamed)" : name)
                            + (scenes.world().isActiveInHierarchy(entity) ? "" : " (inactive)")
                            + (traits.isEmpty() ? "" : "  " + traits));
        }
        lines.forEach((owner, entities) -> {
            String role = owner.state() == Scene.State.UNLOADED ? "carried" : WorldReader.roleOf(owner);
            out().println(Terminal.plain(owner.path()) + " (" + role + ", " + entities.size()
                    + (entities.size() == 1 ? " entity)" : " entities)"));
            Terminal.print(out(), entities);
        });
    }
}
