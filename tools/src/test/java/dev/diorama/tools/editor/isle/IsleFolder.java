package dev.diorama.tools.editor.isle;

import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small project on disk: two levels on one base, a subscene and nested prefabs. Its JSON has single quotes. */
public final class IsleFolder {
    public static final String HARBOUR = "scenes/harbour.scene.json";
    public static final String REEF = "scenes/reef.scene.json";
    public static final String SEA = "scenes/sea.scene.json";
    public static final String MARKET = "scenes/market.scene.json";
    public static final String COVE = "scenes/cove.scene.json";
    public static final String SLOOP = "prefabs/sloop.prefab.json";
    public static final String SLOOP_ID = "5100b000-0000-4000-8000-000000000001";
    public static final String GULL_ID = "90110000-0000-4000-8000-000000000003";

    private static final String MAST_ID = "3a570000-0000-4000-8000-000000000002";

    public final Path root;
    public final List<Problem> problems = new CopyOnWriteArrayList<>();

    public IsleFolder(Path root) {
        this.root = root;
        write("art/gull.png", "");
        write("art/gull.png.meta.json", "{'id':'" + GULL_ID + "'}");
        prefab(
                "prefabs/mast.prefab.json",
                MAST_ID,
                row(1, 0, "Mast", "'Transform':{'y':2},'Sail':{'rig':'GAFF','tint':15788246}"),
                row(2, 1, "Pennant", "'Transform':{'y':3}"));
        prefab(
                SLOOP,
                SLOOP_ID,
                row(1, 0, "Sloop", "'Transform':{},'Hull':{'strength':40}"),
                row(2, 1, "Rudder", "'Transform':{'x':-1.5},'Creak':{'volume':0.50}"),
                "{'localId':3,'prefab':'" + MAST_ID + "','traits':{'EntityAttributes':{'parentId':1}}}");
        scene(
                SEA,
                "",
                entity("sun", "Sun", "", at(-14, -9) + ",'Light':{'lux':1.50e3}"),
                entity("wind", "Wind", "", at(13, -10)));
        scene(
                MARKET,
                "",
                entity("stall", "Fish stall", "", at(-9, 8)),
                entity("scales", "Scales", "stall", at(2, 1.5)));
        scene(COVE, "", entity("wreck", "Wreck", "", at(3, 3)));
        scene(
                REEF,
                ",'baseScene':'id-sea'",
                entity("coral", "Coral", "", at(1, 1)),
                entity("buoy", "Old buoy", "", ""));
        scene(
                HARBOUR,
                ",'baseScene':'id-sea','subscenes':[{'id':'market','path':'" + MARKET + "'}]",
                entity("pier", "Pier", "", at(-6, 2)),
                entity("crane", "Crane", "pier", at(3, -1.5)),
                entity("hook", "Hook", "crane", at(1.5, -1.5)),
                entity("lighthouse", "Lighthouse", "", at(10, 7) + ",'Beam':{'range':120.0,'colours':['white','red']}"),
                entity(
                        "trader",
                        "Trader",
                        "",
                        at(3, -5) + ",'Hull':{'strength':80,'serial':9007199254740993,'insured':'yes'},"
                                + "'Sail':{'tint':14707780,'emblem':'" + GULL_ID + "'},"
                                + "'Voyage':{'calls':[{'portId':'pier','days':2},{'portId':'lighthouse','days':0.5}]}"),
                entity("guard", "Guard boat", "", at(8, -3) + ",'Hull':{},'Escort':{'wardId':'trader'},'Moored':true"),
                sloop(
                        "petrel",
                        "'Transform':{'x':-5,'z':-6},'EntityAttributes':{'name':'Petrel'},'Hull':{'strength':65}"),
                sloop("tern", "'Transform':{'x':3,'z':5},'EntityAttributes':{'name':'Tern'}"),
                entity("buoy", "Buoy", "", at(14, 1)));
    }

    /** Makes every scene what Diorama itself would have written. */
    public IsleFolder resaved() {
        try (SceneManager scenes = game()) {
            for (String path : List.of(HARBOUR, REEF, COVE)) {
                scenes.loadNow(path);
                scenes.loadedScenes().forEach(scenes::save);
            }
        }
        problems.clear();
        return this;
    }

    public SceneManager game() {
        return SceneManager.builder(root)
                .traits(IsleTraits.ALL)
                .problems(problems::add)
                .build();
    }

    /** A scene of rocks on a spiral, every tenth a root with the next nine under it. */
    public void archipelago(String path, int size) {
        scene(path, "", IntStream.range(0, size).mapToObj(IsleFolder::rock).toArray(String[]::new));
    }

    private static String rock(int index) {
        double radius = index % 10 == 0 ? Math.sqrt(index) : 2;
        String place = at(radius * Math.cos(index * 0.24), radius * Math.sin(index * 0.24));
        return entity("rock-" + index, "Rock " + index, index % 10 == 0 ? "" : "rock-" + index / 10 * 10, place);
    }

    public static String entity(String guid, String name, String parent, String traits) {
        return "{'name':'%s','traits':{'EntityAttributes':{'name':'%s','guid':'%s','parentId':'%s'}%s}}"
                .formatted(name, name, guid, parent, traits.isEmpty() ? "" : "," + traits);
    }

    private static String at(double x, double z) {
        return "'Transform':{'x':" + (float) x + ",'z':" + (float) z + "}";
    }

    private static String sloop(String guid, String overrides) {
        return "{'prefab':'" + SLOOP_ID + "','guid':'" + guid + "','overrides':{'1':{" + overrides + "}}}";
    }

    private static String row(int id, int parent, String name, String traits) {
        return "{'localId':%d,'name':'%s','traits':{'EntityAttributes':{'name':'%s','parentId':%d},%s}}"
                .formatted(id, name, name, parent, traits);
    }

    private void prefab(String path, String id, String... rows) {
        write(path, "{'id':'" + id + "','version':2,'rootLocalId':1,'entities':[" + String.join(",\n", rows) + "]}");
    }

    /** Writes a scene whose id is {@code id-} and its name. */
    public void scene(String path, String moreKeys, String... entries) {
        String id = "id-" + path.replaceAll(".*/|\\..*", "");
        write(
                path,
                "{'id':'" + id + "','version':12,'entities':[" + String.join(",\n", entries) + "]" + moreKeys + "}");
    }

    public void write(String path, String text) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.writeString(root.resolve(path), text.replace('\'', '"'));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String read(String path) {
        try {
            return Files.readString(root.resolve(path));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The guids of the plain entries of a scene's file, in order. */
    public List<String> guidsIn(String path) {
        return JsonTrees.parse(path, read(path))
                .path("entities")
                .valueStream()
                .map(entry -> entry.at("/traits/EntityAttributes/guid")
                        .asText(entry.path("guid").asText()))
                .toList();
    }

    /** The scenes whose files have a plain entry with this guid. */
    public List<String> filesHolding(String guid) {
        return files().keySet().stream()
                .filter(path -> path.startsWith("scenes/") && guidsIn(path).contains(guid))
                .toList();
    }

    /** The text of every scene and prefab, by path. */
    public Map<String, String> files() {
        try (Stream<Path> files = Files.walk(root)) {
            return new TreeMap<>(
                    files.map(file -> root.relativize(file).toString().replace('\\', '/'))
                            .filter(path -> path.matches("(scenes|prefabs)/.*\\.json"))
                            .collect(Collectors.toMap(path -> path, this::read)));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
