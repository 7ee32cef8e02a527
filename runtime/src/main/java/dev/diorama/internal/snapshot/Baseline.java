package dev.diorama.internal.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.files.Streams;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.steps.Inheritance;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.problem.ProblemException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** The file that a scene was loaded from, as it was then. Safe on any thread. */
public final class Baseline {
    public final String checksum;

    /** The guids of entities that play removed and that this file lacks, though a later one may have them again. */
    public final Set<String> gone;

    public final boolean hasDerivedGuids;

    private SceneReader.Source text;

    /** Those of that load, which the files may no longer give. */
    private List<CompiledPrefab> prefabs;

    private boolean isCompact;
    /** Set once the text is as this build would save it. */
    private @Nullable EntryList savedEntries;

    Baseline(
            String checksum,
            Set<String> gone,
            boolean hasDerivedGuids,
            SceneReader.Source text,
            List<CompiledPrefab> prefabs,
            boolean isCompact) {
        this.checksum = checksum;
        this.gone = gone;
        this.hasDerivedGuids = hasDerivedGuids;
        this.text = text;
        this.prefabs = prefabs;
        this.isCompact = isCompact;
    }

    /** Deflates what it holds. A worker calls it once the load is out of its hands. */
    public synchronized void compact() {
        try {
            if (!isCompact) {
                hold(read(), text.details());
            }
        } catch (IOException damagedRecord) {
            // Whoever needs the text meets this again.
        }
    }

    /**
     * The scene as this build would have saved it before play, with every default written out, since a later build may
     * have others. Null if the text is no longer to be had.
     */
    public synchronized byte @Nullable [] asSaved(ProjectContext project) {
        try {
            return entriesAsSaved(project) == null ? null : read();
        } catch (IOException unreadable) {
            return null;
        }
    }

    /** Where the entries of {@link #asSaved} lie in what {@link #open} gives from now on. */
    synchronized @Nullable EntryList entriesAsSaved(ProjectContext project) {
        try {
            if (savedEntries == null) {
                PrefabLibrary library = new PrefabLibrary(project, new LoadFindings());
                library.adopt(prefabs);
                StagedScene scene = SceneReader.scratch(library).read(text);
                byte[] saved = new SceneWriter(scene.storage(), project.migrations())
                        .capture(scene.document)
                        .scene();
                hold(saved, JsonTrees.object());
                prefabs = List.of();
                savedEntries = EntryList.of(saved);
                savedEntries.header.retain("id", "version", TraitVersions.KEY, Inheritance.KEY);
            }
            return savedEntries;
        } catch (IOException | ProblemException unreadable) {
            return null;
        }
    }

    synchronized InputStream open() throws IOException {
        return text.opener().open();
    }

    private byte[] read() throws IOException {
        return Streams.readAll(open());
    }

    private void hold(byte[] plain, JsonNode details) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(bytes, deflater, Streams.BUFFER)) {
            out.write(plain);
        } finally {
            deflater.end();
        }
        byte[] deflated = bytes.toByteArray();
        text = new SceneReader.Source(
                text.path(), text.file(), details, () -> new InflaterInputStream(new ByteArrayInputStream(deflated)));
        isCompact = true;
    }
}
