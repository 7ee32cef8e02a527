package dev.diorama.tools.live;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetManifest;
import dev.diorama.internal.format.Subscene;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds out which files a scene is made of, by skimming them. It belongs to one background thread. */
final class SceneSources {
    /** The files that one file names. */
    private record Links(Set<String> prefabs, Set<String> scenes) {}

    private final AssetManifest manifest;
    /** Never forgets, since a file that is half written or deleted no longer says which guid was its own. */
    private final Map<String, String> pathsByGuid = new HashMap<>();

    SceneSources(AssetManifest manifest) {
        this.manifest = manifest;
    }

    /** Takes in the guids that the project's files have now. */
    void survey() {
        for (AssetEntry entry : manifest.rescan().entries()) {
            if (entry.type().equals("prefab") || entry.type().equals("scene")) {
                pathsByGuid.put(entry.guid(), entry.path());
            }
        }
    }

    /** A scene's prefabs at any depth, and the base and subscenes that it names itself. */
    Set<String> usedBy(String scene) {
        return walk(scene, linked -> false, broken -> {});
    }

    /**
     * Reads through a scene, its prefabs, and those of its bases and subscenes that are loaded. A load would go on without
     * one that is gone or has lost its id, which is no way to treat a running world.
     */
    void check(String scene, Set<String> loaded, Consumer<Problem> broken) {
        walk(scene, loaded::contains, broken);
    }

    private Set<String> walk(String start, Predicate<String> entersScene, Consumer<Problem> broken) {
        Set<String> found = new HashSet<>(Set.of(start));
        Deque<String> unread = new ArrayDeque<>(found);
        while (!unread.isEmpty()) {
            try {
                Links links = skim(unread.remove());
                links.prefabs().stream().filter(found::add).forEach(unread::add);
                links.scenes().stream().filter(found::add).filter(entersScene).forEach(unread::add);
            } catch (ProblemException refusal) {
                broken.accept(refusal.problem());
            }
        }
        return found;
    }

    private Links skim(String path) {
        try (InputStream in = manifest.source().open(path);
                JsonParser parser = Json.parser(in)) {
            try {
                return linksIn(path, parser);
            } catch (IOException failure) {
                throw Json.broken(path, failure, parser);
            }
        } catch (IOException failure) {
            throw Json.broken(path, failure);
        }
    }

    private Links linksIn(String path, JsonParser parser) throws IOException {
        Links links = new Links(new HashSet<>(), new HashSet<>());
        Json.begin(path, parser);
        while (!parser.getParsingContext().inRoot()) {
            if (parser.nextToken() != JsonToken.FIELD_NAME) {
                continue;
            }
            String key = parser.currentName();
            boolean isTop = parser.getParsingContext().getNestingDepth() == 1;
            JsonToken value = parser.nextToken();
            if (isTop && key.equals("subscenes")) {
                JsonNode listed = JsonTrees.read(parser);
                Subscene.parse(path, listed, reportedByTheLoad -> {}).stream()
                        .filter(Subscene::loaded)
                        .forEach(subscene -> links.scenes().add(subscene.path()));
            } else if (value == JsonToken.VALUE_STRING && isTop && key.equals("baseScene")) {
                resolve(parser.getText(), links.scenes());
            } else if (value == JsonToken.VALUE_STRING && (key.equals("prefab") || key.equals("source"))) {
                resolve(parser.getText(), links.prefabs());
            }
        }
        Json.end(path, parser);
        return links;
    }

    private void resolve(String guid, Set<String> paths) {
        String path = pathsByGuid.get(guid);
        if (path != null) {
            paths.add(path);
        }
    }
}
