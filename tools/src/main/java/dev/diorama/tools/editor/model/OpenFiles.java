package dev.diorama.tools.editor.model;

import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetManifest;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.format.SceneHeader;
import dev.diorama.problem.Problem;
import dev.diorama.tools.live.SceneLock;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * The project as the editor has it. A scene or a prefab that has once loaded stays as it was until {@link FileChanges}
 * accepts other content, so no file that breaks or goes takes anything out of a tab.
 */
final class OpenFiles implements AssetSource {
    final Disk disk;
    final Moves moves = new Moves();

    /** By path: why something is not what its file now holds. */
    final Map<String, Problem> notices = new LinkedHashMap<>();

    /** By path. It is replaced and never changed, so a step can keep the one that it was made with. */
    volatile Map<String, byte[]> prefabs = Map.of();

    private final Map<String, OpenScene> scenes = new ConcurrentSkipListMap<>();

    /** The very bytes that the present work has read, which a later look at the files could not give. */
    private final Map<String, byte[]> justRead = new ConcurrentHashMap<>();

    OpenFiles(Disk disk) {
        this.disk = disk;
    }

    List<OpenScene> scenes() {
        return List.copyOf(scenes.values());
    }

    @Nullable
    OpenScene at(String path) {
        return scenes.get(path);
    }

    /** The copy of the scene at a path, made from its file if there is none. */
    OpenScene scene(String path) {
        OpenScene open = at(path);
        if (open != null) {
            return open;
        }
        byte[] content = justRead.computeIfAbsent(path, disk::read);
        justRead.remove(path);
        notices.remove(path);
        return add(new OpenScene(path, Disk.hash(content), content));
    }

    OpenScene add(OpenScene scene) {
        scenes.put(scene.path, scene);
        return scene;
    }

    void remove(OpenScene scene) {
        scenes.remove(scene.path);
        notices.remove(scene.path);
    }

    void move(OpenScene scene, String path) {
        remove(scene);
        scene.path = path;
        add(scene);
    }

    boolean isDirty(OpenScene scene) {
        return scene.dirt.isDirty() || moves.involves(scene);
    }

    /** Where another file has the id of one that is gone; null if none has. */
    @Nullable
    String movedTo(String path) {
        String id = SceneHeader.guidAt(this, path);
        AssetEntry entry = id == null ? null : new AssetManifest(disk.source).find(id);
        return entry == null || entry.path().equals(path) ? null : entry.path();
    }

    /** With null, the prefab is read from its file again. */
    void holdPrefab(String path, byte @Nullable [] content) {
        Map<String, byte[]> next = new HashMap<>(prefabs);
        next.compute(path, (unused, old) -> content);
        prefabs = Map.copyOf(next);
    }

    /** Replaces a prefab's file, or with no {@code expected} makes one. False if the file is not as expected. */
    boolean writePrefab(String path, byte @Nullable [] expected, byte[] content) {
        return SceneLock.holding(disk.file(path), () -> {
            boolean isAsExpected = disk.hashOf(path).equals(expected == null ? Disk.ABSENT : Disk.hash(expected));
            if (isAsExpected) {
                disk.write(path, content);
                holdPrefab(path, content);
            }
            return isAsExpected;
        });
    }

    void forgetWhatWasRead() {
        justRead.clear();
    }

    /** Called once work has gone well. */
    void keepPrefabsThatWereRead() {
        justRead.forEach((path, content) -> {
            if (AssetPaths.isPrefab(path) && !prefabs.containsKey(path)) {
                holdPrefab(path, content);
            }
        });
        justRead.clear();
    }

    @Override
    public InputStream open(String path) throws IOException {
        OpenScene scene = at(path);
        byte[] held = scene != null ? scene.content : prefabs.get(path);
        if (held != null) {
            return new ByteArrayInputStream(held);
        }
        InputStream file = disk.source.open(path);
        return AssetPaths.isScene(path) || AssetPaths.isPrefab(path) ? new Noting(path, file) : file;
    }

    /** Notes a file that is read to its end. A search for ids reads only the start of most. */
    private final class Noting extends InputStream {
        private final ByteArrayOutputStream seen = new ByteArrayOutputStream();
        private final String path;
        private final InputStream file;

        Noting(String path, InputStream file) {
            this.path = path;
            this.file = file;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = file.read(into, offset, length);
            if (count < 0) {
                justRead.put(path, seen.toByteArray());
            } else {
                seen.write(into, offset, count);
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    @Override
    public List<String> list() throws IOException {
        Set<String> all = new TreeSet<>(disk.source.list());
        all.addAll(scenes.keySet());
        all.addAll(prefabs.keySet());
        return List.copyOf(all);
    }

    @Override
    public @Nullable Path file(String path) {
        return disk.source.file(path);
    }
}
