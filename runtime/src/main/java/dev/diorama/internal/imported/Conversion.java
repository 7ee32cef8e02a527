package dev.diorama.internal.imported;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.importing.SceneImport;
import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.format.SceneHeader;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.trait.TraitRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One run of an importer. It puts each entry on a line of its own, so that a finding's line leads back to its source. */
final class Conversion implements SceneImport {
    private static final int FIRST_ENTRY_LINE = 2;

    private record Origin(int line, String subject) {}

    final Set<String> filesRead = ConcurrentHashMap.newKeySet();
    final List<Problem> findings = new ArrayList<>();

    private final ImportedSource project;
    private final String path;
    private final String guid;
    private final List<Origin> origins = new ArrayList<>();
    private final Map<String, Optional<String>> guids = new HashMap<>();
    private final ObjectNode trailer = JsonTrees.object();
    private StringBuilder entries = new StringBuilder();

    Conversion(ImportedSource project, String path, String guid) {
        this.project = project;
        this.path = path;
        this.guid = guid;
        filesRead.add(path + AssetPaths.SIDECAR);
    }

    /** The part of the scene's JSON that is known without reading the file. */
    static byte[] start(String guid) {
        String header = JsonTrees.text(JsonTrees.object().put("id", guid).put("version", SceneFormat.VERSION));
        return (header.substring(0, header.length() - 1) + ",\"entities\":[").getBytes(StandardCharsets.UTF_8);
    }

    /** The rest, once the importer has run. */
    byte[] finish(Map<String, Integer> traitVersions) {
        traitVersions.forEach(
                (trait, version) -> JsonTrees.objectIn(trailer, "traitVersions").set(trait, JsonTrees.number(version)));
        entries.append("\n]")
                .append(trailer.isEmpty() ? "}" : "," + JsonTrees.text(trailer).substring(1));
        byte[] rest = entries.toString().getBytes(StandardCharsets.UTF_8);
        entries = new StringBuilder();
        return rest;
    }

    /** A finding in the scene's JSON, as one in the file that it came from. */
    Problem traceBack(Problem found) {
        int entry = found.place().line() - FIRST_ENTRY_LINE;
        if (entry < 0 || entry >= origins.size()) {
            return new Problem(found.severity(), found.code(), Place.of(path), found.message());
        }
        Origin origin = origins.get(entry);
        return new Problem(
                found.severity(),
                found.code(),
                new Place(path, origin.line(), 1),
                origin.subject() + ": " + found.message());
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public String guid() {
        return guid;
    }

    @Override
    public TraitRegistry traits() {
        return project.traits;
    }

    @Override
    public InputStream open(String file) throws IOException {
        String confined = AssetPaths.confine(file);
        filesRead.add(confined);
        return project.open(confined);
    }

    @Override
    public @Nullable String guidOf(String file, boolean asScene) {
        String target = asScene ? project.sceneOf(file) : file;
        return guids.computeIfAbsent(target, this::findGuid).orElse(null);
    }

    private Optional<String> findGuid(String file) {
        try {
            project.open(AssetPaths.confine(file)).close();
        } catch (IOException | ProblemException absent) {
            return Optional.empty();
        }
        try {
            InputStream holder = open(AssetPaths.holdsOwnId(file) ? file : file + AssetPaths.SIDECAR);
            String id = JsonTrees.string(SceneHeader.find(holder, "id"));
            return Optional.of(id.isEmpty() && AssetPaths.isScene(file) ? AssetIds.forScene(file) : id);
        } catch (IOException | ProblemException noId) {
            return Optional.of("");
        }
    }

    @Override
    public void setBaseScene(String base) {
        trailer.put("baseScene", base);
    }

    @Override
    public void add(String entryJson, int line, String subject) {
        entries.append(origins.isEmpty() ? "\n" : ",\n")
                .append(entryJson.replace('\n', ' ').replace('\r', ' '));
        origins.add(new Origin(line, subject));
    }

    @Override
    public void report(Problem problem) {
        findings.add(problem);
    }
}
