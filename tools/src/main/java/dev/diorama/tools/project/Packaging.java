package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetIndex;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.cooked.Cook;
import dev.diorama.internal.cooked.CookedFile;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.internal.format.Subscene;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Finds the files that some scenes reach, and copies them with an index. It needs no schema: any guid counts. */
final class Packaging {
    /** Text formats that name other files by a path relative to their own. */
    private static final Set<String> NAMES_SIBLINGS =
            Set.of("atlas", "fnt", "gltf", "obj", "mtl", "g3dj", "tmx", "tsx", "tx", "tmj", "tsj", "tj");

    private final ProjectFiles files;
    private final Set<String> reached = new TreeSet<>();
    private final Deque<String> unread = new ArrayDeque<>();
    private final List<String> scenes = new ArrayList<>();
    private final Set<String> cookable = new HashSet<>();
    private final List<Problem> problems = new ArrayList<>();

    Packaging(ProjectFiles files) {
        this.files = files;
    }

    /** The files that the chosen ones reach, with what validation finds in their scenes and prefabs. */
    Report closure(List<String> chosen) {
        files.expand(chosen, problems::add).forEach((path, isNamed) -> {
            if (isNamed || (!AssetPaths.isSidecar(path) && !path.equals(AssetIndex.FILE))) {
                reach(path);
            }
        });
        while (!unread.isEmpty()) {
            String path = unread.remove();
            try {
                follow(path);
            } catch (IOException e) {
                problems.add(Json.broken(path, e).problem());
            } catch (ProblemException e) {
                problems.add(e.problem());
            }
        }
        List<Problem> all = new ArrayList<>(
                new Validation(files).paths(scenes, Progress.NONE).problems());
        problems.stream().filter(problem -> !all.contains(problem)).forEach(all::add);
        return new Report(new ArrayList<>(reached), all);
    }

    private void reach(String path) {
        if (reached.add(path)) {
            unread.add(path);
        }
    }

    private void follow(String path) throws IOException {
        files.source.open(path).close();
        if (files.exists(path + AssetPaths.SIDECAR)) {
            reach(path + AssetPaths.SIDECAR);
        }
        String extension = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        if (NAMES_SIBLINGS.contains(extension)) {
            followSiblings(path);
        } else if (extension.equals("json")) {
            followGuids(path);
        }
    }

    private void followGuids(String path) {
        JsonNode tree;
        try {
            tree = files.parse(path, repeat -> {});
        } catch (ProblemException broken) {
            if (files.manifest.holdsOwnId(path) || AssetPaths.isSidecar(path)) {
                throw broken;
            }
            // Another library's lenient JSON, such as a UI skin, is copied as it is.
            return;
        }
        if (tree instanceof ObjectNode object) {
            // Hints may be stale, and a file's own id may be another file's too.
            object.remove("id");
            if (files.readIfScene(path, repeat -> {}) != null) {
                scenes.add(path);
                if (AssetPaths.isScene(path) && !ProjectFiles.isPrefab(path, tree)) {
                    cookable.add(path);
                }
                object.remove("resources");
                for (Subscene subscene : Subscene.parse(path, tree.get("subscenes"), validated -> {})) {
                    if (files.exists(subscene.path())) {
                        reach(subscene.path());
                    }
                }
            }
        }
        for (String mention : Mentions.in(tree)) {
            AssetEntry entry = files.index().find(mention);
            if (entry != null) {
                reach(entry.path());
            }
        }
    }

    private void followSiblings(String path) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        copy(path, bytes);
        String text = bytes.toString(StandardCharsets.UTF_8).replace("\\/", "/").replace("&amp;", "&");
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        for (String other : files.list()) {
            String name = relative(folder, other);
            if (text.contains(name) || text.contains(name.replace(" ", "%20"))) {
                reach(other);
            }
        }
    }

    private static String relative(String folder, String path) {
        if (path.startsWith(folder)) {
            return path.substring(folder.length());
        }
        return "../" + relative(folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1), path);
    }

    /** Writes the files of a closure, and removes those that an earlier package left and this one lacks. */
    void write(Path folder, Progress progress) {
        AssetSource out = AssetSource.folder(folder);
        String at = AssetIndex.PACKAGE_MARK;
        try {
            refuseSources(folder);
            Set<String> earlier = new TreeSet<>();
            if (Files.exists(folder.resolve(at))) {
                JsonTrees.parse(out, at).forEach(path -> earlier.add(path.asText()));
            }
            List<String> names = reached.stream()
                    .map(path -> isCooked(path) ? path + CookedFile.ENDING : path)
                    .toList();
            names.forEach(earlier::remove);
            for (String stale : earlier) {
                Files.deleteIfExists(Objects.requireNonNull(out.file(stale)));
            }
            ArrayNode written = JsonTrees.array();
            names.forEach(written::add);
            AtomicFiles.write(folder.resolve(at), stream -> stream.write(JsonTrees.print(written)));
            int done = 0;
            for (String path : reached) {
                at = path;
                progress.step(path, done, reached.size());
                AtomicFiles.write(Objects.requireNonNull(out.file(names.get(done++))), stream -> {
                    if (isCooked(path)) {
                        stream.write(Cook.cook(files.prefabs, path).bytes());
                    } else {
                        copy(path, stream);
                    }
                });
            }
            at = AssetIndex.FILE;
            AtomicFiles.write(folder.resolve(at), stream -> stream.write(JsonTrees.print(index())));
        } catch (IOException e) {
            throw Json.unwritable(folder.resolve(at).toString(), e);
        }
    }

    /** Columns need the game's classes. */
    private boolean isCooked(String path) {
        return cookable.contains(path) && files.schema.hasGameClasses();
    }

    private void refuseSources(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return;
        }
        Path real = folder.toRealPath();
        for (String path : files.list()) {
            Path source = files.source.file(path);
            if (source != null && source.toRealPath().startsWith(real)) {
                throw new ProblemException(
                        "unwritable-file",
                        Place.of(folder.toString()),
                        "This folder holds the project's own " + path + ". Package into another one.");
            }
        }
    }

    private ObjectNode index() {
        ObjectNode index = JsonTrees.object().put("version", 2);
        ArrayNode assets = index.putArray("assets");
        for (AssetEntry entry : files.index().entries()) {
            if (reached.contains(entry.path())) {
                assets.addObject()
                        .put("guid", entry.guid())
                        .put("path", entry.path())
                        .put("type", entry.type());
            }
        }
        index.putArray("folders");
        return index;
    }

    private void copy(String path, OutputStream out) throws IOException {
        try (InputStream in = files.source.open(path)) {
            in.transferTo(out);
        }
    }
}
