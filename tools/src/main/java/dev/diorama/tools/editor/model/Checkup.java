package dev.diorama.tools.editor.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.scene.Scene;
import dev.diorama.tools.project.Project;
import dev.diorama.tools.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Runs the project's validator over what a tab would save, and traces each finding's line back to an entity. */
final class Checkup {
    private record Entry(String guid, String name) {}

    private static final Entry NONE = new Entry("", "");

    private final Function<String, byte[]> contents;
    private final List<String> loaded;
    private final Drafts source;
    private final Project project;
    private final String path;

    Checkup(Workspace workspace, Schema schema) {
        contents = workspace.freeze();
        loaded = workspace.scenes.loadedScenes().stream().map(Scene::path).toList();
        source = new Drafts(workspace.files.disk.source, new ConcurrentHashMap<>());
        project = new Project(source, schema, Facades.inside(workspace.scenes).migrations());
        path = workspace.primary().path();
    }

    List<Finding> run() {
        loaded.forEach(scene -> source.contents().put(scene, contents.apply(scene)));
        Map<String, NavigableMap<Integer, Entry>> entries = new HashMap<>();
        return project.validate(path).problems().stream()
                .map(problem ->
                        trace(problem, entries.computeIfAbsent(problem.place().file(), this::entriesByLine)))
                .toList();
    }

    private static Finding trace(Problem problem, NavigableMap<Integer, Entry> entries) {
        Map.Entry<Integer, Entry> above = entries.floorEntry(problem.place().line());
        Entry entry = above == null ? NONE : above.getValue();
        return new Finding(problem, entry.guid(), entry.name());
    }

    private NavigableMap<Integer, Entry> entriesByLine(String file) {
        NavigableMap<Integer, Entry> lines = new TreeMap<>();
        if (source.contents().containsKey(file)) {
            JsonNode scene = JsonTrees.parse(source, file);
            scene.forEach(value -> lines.put(JsonTrees.placeOf(file, value).line(), NONE));
            addEntries(file, scene.path("entities"), lines);
        }
        return lines;
    }

    private static void addEntries(String file, JsonNode list, NavigableMap<Integer, Entry> lines) {
        for (JsonNode node : list) {
            JsonNode own = node.path("traits").path("EntityAttributes").path("guid");
            Entry entry = new Entry(
                    own.asText(node.path("guid").asText()), node.path("name").asText());
            lines.put(JsonTrees.placeOf(file, node).line(), entry);
            // Whatever follows the nodes that an instance adds is the instance's again.
            node.forEach(value -> lines.put(JsonTrees.placeOf(file, value).line(), entry));
            addEntries(file, node.path("added"), lines);
            addEntries(file, node.path("children"), lines);
        }
    }
}
