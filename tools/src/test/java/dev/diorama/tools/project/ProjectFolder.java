package dev.diorama.tools.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.testgame.Trees;
import dev.diorama.tools.schema.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A project on disk for one test. JSON is written with single quotes. */
public record ProjectFolder(Path root, Project project, AtomicInteger minted) {
    static final String TEXTURE = "aaaaaaaa-0000-0000-0000-000000000001";
    static final String SCENE = "scenes/a.scene.json";
    public static final Schema GAME = schema("""
            {'Follow': {'category':'component','formerNames':['Chase'],'fields':{
               'targetId':{'kind':'entity','requires':['Transform'],'default':''},
               'speed':{'kind':'float','default':4,'formerNames':['pace']}}},
             'Lamp': {'category':'component','requires':['Transform'],'fields':{
               'mode':{'kind':'enum','options':['steady','flicker'],'formerOptions':{'blink':'flicker'},'default':'steady'},
               'tint':{'kind':'color','default':0},
               'icon':{'kind':'asset','asset':'texture','default':''},
               'heat':{'kind':'float','runtimeOnly':true}}},
             'Path': {'category':'component','fields':{
               'stops':{'kind':'list','items':{'kind':'record','fields':{'at':{'kind':'entity'},'wait':{'kind':'byte'}}}}}},
             'Frozen': {'category':'tag','fields':{}}}""");

    public ProjectFolder(Path root, Schema schema) {
        this(root, new Project(AssetSource.folder(root), schema), new AtomicInteger());
    }

    public static Schema schema(String traits) {
        String file = "{'traits':" + traits + "}";
        return Schema.read(
                "Game.schema.json",
                new ByteArrayInputStream(file.replace('\'', '"').getBytes(UTF_8)));
    }

    /** An entry whose name is its guid. */
    public static String entity(String guid, String parent, String traits) {
        return "{'name':'" + guid + "','traits':{'EntityAttributes':{'parentId':'" + parent + "','guid':'" + guid + "'}"
                + (traits.isEmpty() ? "" : "," + traits) + "}}";
    }

    static String row(int localId, int parent, String traits, String keys) {
        return "{'localId':" + localId + ",'traits':{'EntityAttributes':{'parentId':" + parent + "}"
                + (traits.isEmpty() ? "" : "," + traits) + "}" + (keys.isEmpty() ? "" : "," + keys) + "}";
    }

    void write(String path, String text) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.writeString(root.resolve(path), text.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes scenes/ID.scene.json, with its first entry on line 2. */
    public void scene(String id, String keys, String... entries) {
        write(
                "scenes/" + id + ".scene.json",
                "{'id':'" + id + "','version':12," + (keys.isEmpty() ? "" : keys + ",") + "'entities':[\n"
                        + String.join(",\n", entries) + "]}");
    }

    void prefab(String id, String... rows) {
        write("prefabs/" + id + ".prefab.json", "{'id':'" + id + "','entities':[\n" + String.join(",\n", rows) + "]}");
    }

    /** A cart whose row 4 is a wheel, to which it adds a bell. */
    void cartPrefabs() {
        prefab("wheel", row(1, 0, "'Transform':{}", ""), row(2, 1, "'Frozen':true", ""));
        prefab(
                "cart",
                row(1, 0, "'Transform':{},'Frozen':true", ""),
                row(2, 1, "", ""),
                row(3, 2, "", ""),
                row(4, 1, "", "'prefab':'wheel','added':[{'parentLocalId':2,'guid':'bell','traits':{}}]"));
    }

    void texture() {
        write("art/lamp.png", "pixels");
        write("art/lamp.png.meta.json", "{'id':'" + TEXTURE + "','version':2}");
    }

    String read(String path) {
        try {
            return Files.readString(root.resolve(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JsonNode tree(String path) {
        return JsonTrees.parse(AssetSource.folder(root), path);
    }

    String at(String pointer) {
        JsonNode node = tree(SCENE).at(pointer);
        return node.isMissingNode() ? "absent" : Trees.text(node);
    }

    List<Problem> problems(String... paths) {
        return project.validate(paths.length == 0 ? List.of("") : List.of(paths), Progress.NONE)
                .problems();
    }

    /** Each finding as its file's stem, line and code, with a warning in brackets. */
    List<String> findings(String... paths) {
        return problems(paths).stream()
                .map(problem -> problem.place().file().replaceAll(".*/|\\..*", "") + ":"
                        + problem.place().line() + " "
                        + (problem.severity() == Problem.Severity.ERROR ? problem.code() : "(" + problem.code() + ")"))
                .toList();
    }

    String mint() {
        return "new-" + minted.incrementAndGet();
    }

    MutationResult mutate(String... ops) {
        return project.mutate(SCENE, "ops.json", Trees.json("[" + String.join(",\n", ops) + "]"), this::mint);
    }
}
