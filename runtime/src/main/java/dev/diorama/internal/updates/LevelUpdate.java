package dev.diorama.internal.updates;

import dev.diorama.asset.AssetManifest;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.format.SceneHeader;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.saving.SnapshotParts;
import dev.diorama.internal.scenes.SceneAddress;
import dev.diorama.internal.snapshot.Baseline;
import dev.diorama.internal.snapshot.PlayDetails;
import dev.diorama.internal.snapshot.SceneFileWatch;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.LevelEdit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A saved or remembered scene, ready to be loaded beside its file as that is today.
 *
 * @param part what to load: the one that was given, or a merge of it with the file
 * @param file what findings call that
 * @param awaited the guids that the file and the merge refer to and that may well be in another scene
 * @param changesChain whether the file now names another base or other subscenes
 */
public record LevelUpdate(
        SnapshotFile.Part part, String file, List<LevelEdit> edits, Set<Guid> awaited, boolean changesChain) {
    /**
     * Where a scene is today, and what play took out of it.
     *
     * @param elsewhere the guids of the entities that went to other scenes
     * @param merges false to leave the scene as it is, whatever its file says
     */
    public record Request(SnapshotFile.Part part, String path, String file, Set<String> elsewhere, boolean merges) {
        /** For a scene of a snapshot. {@code taken} has the entities that went elsewhere, by their scenes' guids. */
        public static Request of(
                AssetManifest manifest,
                SnapshotFile snapshot,
                SnapshotFile.Part part,
                Map<String, Set<String>> taken,
                boolean merges) {
            String guid = part.text("guid");
            return new Request(
                    part,
                    SceneAddress.presentPath(manifest, guid, part.text("path")),
                    snapshot.file(),
                    taken.getOrDefault(guid, Set.of()),
                    merges);
        }

        private LevelUpdate unmerged(SnapshotFile.Part asItIs) {
            return new LevelUpdate(asItIs, file, List.of(), Set.of(), false);
        }
    }

    /** With what its instances have gained from their prefabs, once {@link #part} has been read. */
    public LevelUpdate withPrefabAdditions(Request request, StagedScene read) {
        List<LevelEdit> all = new ArrayList<>(edits);
        all.addAll(PrefabAdditions.in(read, SceneAddress.nameOf(request.path), request.part.about(), edits));
        return new LevelUpdate(part, file, all, awaited, changesChain);
    }

    /** The guids of the entities that it removed. */
    public Set<Guid> removed() {
        return edits.stream()
                .filter(edit ->
                        edit.kind() == LevelEdit.Kind.REMOVED && edit.part().isEmpty())
                .map(edit -> Guid.of(edit.entity()))
                .collect(Collectors.toSet());
    }

    /** It never fails for the file's sake: the scene then loads as it was saved, with a finding. */
    public static LevelUpdate of(ProjectContext project, Request request, LoadFindings findings) {
        SnapshotFile.Part part = request.part;
        Baseline baseline = part.baseline();
        AssetSource source = project.documents();
        if (SnapshotParts.isPreloaded(part)
                || (baseline != null && !request.merges)
                || request.path.isEmpty()
                || !part.text("guid").equals(SceneHeader.guidAt(source, request.path))) {
            return request.unmerged(part);
        }
        SceneFileWatch watch = new SceneFileWatch(source, request.path);
        try {
            boolean isSame = baseline != null && watch.readThrough().equals(baseline.checksum);
            if (isSame && !(part.about().has(PlayDetails.LACKS_TRANSIENTS) && !SnapshotParts.isCarried(part))) {
                return request.unmerged(part);
            }
            SceneReader reader = SceneReader.scratch(new PrefabLibrary(project, new LoadFindings()));
            StagedScene file = reader.read(watch.source());
            if (baseline == null) {
                // What it was played from is not known, so only the edits from now on can be told.
                return request.unmerged(new SnapshotFile.Part(
                        part.about(), part.scene(), part.line(), watch.baseline(file, Set.of()), null));
            }
            return merge(project, request, reader, watch, file, isSame, findings);
        } catch (IOException failure) {
            return refuse(request, findings, Json.broken(request.path, failure).problem());
        } catch (ProblemException refusal) {
            return refuse(request, findings, refusal.problem());
        }
    }

    private static LevelUpdate refuse(Request request, LoadFindings findings, Problem cause) {
        findings.warn(
                "update-skipped",
                cause.place(),
                "The scene " + SceneAddress.nameOf(request.path) + " loads as it was saved, without its file's edits. "
                        + cause.message());
        return request.unmerged(request.part);
    }

    private static LevelUpdate merge(
            ProjectContext project,
            Request request,
            SceneReader reader,
            SceneFileWatch watch,
            StagedScene file,
            boolean isSame,
            LoadFindings findings) {
        SnapshotFile.Part part = request.part;
        Baseline baseline = Objects.requireNonNull(part.baseline());
        byte[] before = baseline.asSaved(project);
        if (before == null) {
            throw new ProblemException(
                    "update-skipped", Place.of(request.file), "What it was played from can no longer be read.");
        }
        StagedScene base = reader.read(new SceneReader.Source(
                request.path, request.file, JsonTrees.object(), () -> new ByteArrayInputStream(before)));
        StagedScene saved = reader.read(part.source(request.path, request.file));

        Set<String> carriedOut = new HashSet<>();
        part.about().path(PlayDetails.CARRIED_OUT).forEach(guid -> carriedOut.add(guid.asText()));
        boolean isCarried = SnapshotParts.isCarried(part);
        Set<Guid> awaited = new HashSet<>();
        file.storage().references.forEachAwaited(awaited::add);
        EditLog log = new EditLog(SceneAddress.nameOf(request.path));
        SceneVersion merged = new SceneVersion(file);
        merged.entities.forEach(entity -> awaited.add(merged.guidOf(entity)));
        SceneMerge merge = new SceneMerge(
                new SceneVersion(saved),
                new SceneVersion(base),
                merged,
                new SceneMerge.Absences(isCarried, request.elsewhere, carriedOut, baseline.gone),
                log,
                project.migrations());
        merge.run();
        // With no edit, the file has merely been laid out again or given its guids.
        if (!isSame && !log.list().isEmpty() && (baseline.hasDerivedGuids || file.document.hasDerivedGuids)) {
            findings.report(unmatched(request.path, file.document.hasDerivedGuids));
            return request.unmerged(part);
        }

        file.document.baseline = watch.baseline(file, merge.gone);
        SnapshotFile.Part written = new SceneWriter(file.storage(), project.migrations()).capture(file.document);
        boolean changesChain = !isCarried
                && Stream.of("baseScene", "subscenes")
                        .anyMatch(key -> !saved.document.header(key).equals(file.document.header(key)));
        return new LevelUpdate(
                SnapshotParts.join(SnapshotParts.describeMerged(part), written),
                request.file + " (" + SceneAddress.nameOf(request.path) + ", updated)",
                log.list(),
                awaited,
                changesChain);
    }

    private static Problem unmatched(String path, boolean inFileToday) {
        return Problem.warning(
                "entries-without-guids",
                Place.of(path),
                inFileToday
                        ? "Some entries have no guid of their own, so they cannot be matched with the saved scene, which"
                                + " loads without this file's edits. Run diorama import before you edit a shipped level."
                        : "The saved scene was played from a file in which some entries had no guid of their own, so it"
                                + " cannot be matched with this one, and loads without its edits.");
    }
}
