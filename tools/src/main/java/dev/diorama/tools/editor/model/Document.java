package dev.diorama.tools.editor.model;

import dev.diorama.internal.Facades;
import dev.diorama.internal.loading.LoadSettings;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.StorageCopy;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.history.Change;
import dev.diorama.tools.editor.history.History;
import dev.diorama.tools.editor.history.Moves;
import dev.diorama.tools.editor.image.EntityImage;
import dev.diorama.tools.editor.image.EntityImages;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One tab: a scene with its bases and subscenes in a world where no game code runs, and the history of its edits. */
public final class Document implements AutoCloseable {
    final int id;
    public final Disk disk;
    public final SceneManager scenes;
    final History history = new History();
    public final Moves moves = new Moves();

    /** By path: the hash that each scene's file had when it was last read or written. */
    final Map<String, String> diskHashes = new HashMap<>();

    /** By path: why a scene is not what its file now holds. */
    final Map<String, Problem> staleFiles = new LinkedHashMap<>();

    final Set<String> lockedBases = new HashSet<>();

    public String path;
    boolean untitled;

    /** Holds the content of each edited scene that has left the chain. */
    private final Drafts table;

    /** What a file cannot say of shelved scenes' entities and history relies on, such as their order among the deleted. */
    private final Map<String, Map<String, EntityImage>> shelvedImages = new HashMap<>();

    private Collection<String> rereading = List.of();

    /** Opens a scene, with some files replaced by drafts. */
    Document(int id, SceneManager game, Disk disk, String path, boolean untitled, List<Draft> drafts) {
        this.id = id;
        this.disk = disk;
        this.path = path;
        this.untitled = untitled;
        table = new Drafts(disk.source, Map.of());
        for (Draft draft : drafts) {
            table.contents.put(draft.path(), draft.content());
            diskHashes.put(draft.path(), draft.diskHash());
        }
        scenes = headless(game, table);
        scenes.unloading().connect(this::shelve);
        compose(List.of());
    }

    /** Its findings are dropped, since the problems list validates the same content. */
    public static SceneManager headless(SceneManager like, Drafts source) {
        return like.builderLike(source).problems(problem -> {}).build();
    }

    public Scene primary() {
        return Objects.requireNonNull(scenes.primary());
    }

    String keyOf(String scenePath) {
        return scenePath.equals(path) ? SceneKeys.PRIMARY : scenePath;
    }

    String pathOf(String key) {
        return key.equals(SceneKeys.PRIMARY) ? path : key;
    }

    boolean isDirty(String scenePath) {
        return history.isDirty(keyOf(scenePath));
    }

    public boolean isLocked(Scene scene) {
        return scene.isLocked()
                || lockedBases.contains(scene.path())
                || (scene.host() != null && isLocked(scene.host()));
    }

    /** The dirty scenes in the order to write them, those that have left the chain included. */
    List<String> dirtyPaths() {
        return moves.gainersFirst(history.dirtyScenes()).stream()
                .map(this::pathOf)
                .toList();
    }

    void requireClean() {
        if (!dirtyPaths().isEmpty()) {
            throw Refusals.of("unsaved-edits", "There are unsaved edits in " + dirtyPaths() + ".");
        }
    }

    byte[] content(String scenePath) {
        byte[] shelved = table.contents.get(scenePath);
        return shelved != null ? shelved : scenes.toJson(scenes.scene(scenePath));
    }

    /** As {@link #content}, for any thread and as things are now. It only copies columns, so it holds up no edit. */
    Function<String, byte[]> freeze() {
        Storage copy = StorageCopy.of(Facades.inside(scenes.world()));
        Migrations migrations = Facades.inside(scenes).migrations();
        Map<String, byte[]> shelved = Map.copyOf(table.contents);
        Map<String, SceneDocument> loaded = new HashMap<>();
        scenes.loadedScenes()
                .forEach(scene ->
                        loaded.put(scene.path(), LoadedScene.of(scene).document.copy()));
        return each -> loaded.containsKey(each)
                ? new SceneWriter(copy, migrations).toBytes(loaded.get(each))
                : Objects.requireNonNull(shelved.get(each));
    }

    /** The scenes that no file holds as they are, in the order to write them. */
    List<String> unsavedPaths() {
        List<String> paths = new ArrayList<>(dirtyPaths());
        if (untitled && !paths.contains(path)) {
            paths.add(path);
        }
        return paths;
    }

    Map<String, byte[]> unsavedContents() {
        return unsavedPaths().stream().collect(Collectors.toMap(each -> each, this::content));
    }

    /** Runs a change from the history. Whatever can refuse it does so before anything has changed. */
    public void apply(Change change) {
        for (String key : change.scenes()) {
            if (SceneKeys.find(scenes, key) == null) {
                throw Refusals.edit("This step belongs to " + key + ", which the scene no longer loads.");
            }
        }
        for (Change.Rewrite file : change.files()) {
            if (!disk.hashOf(file.path()).equals(Disk.hash(file.before()))) {
                throw Refusals.changedOnDisk(file.path());
            }
            disk.write(file.path(), file.after());
        }
        change.applyTo(scenes);
        if (!change.headers().isEmpty()) {
            try {
                compose(List.of());
            } catch (ProblemException broken) {
                change.reversed().applyTo(scenes);
                throw broken;
            }
        }
        moves.note(change);
    }

    /**
     * Resolves the chain from the headers as they now are. Scenes that stay are not touched.
     *
     * @param reread the scenes to read from their files again
     */
    public List<Problem> compose(Collection<String> reread) {
        List<Scene> before = scenes.loadedScenes();
        rereading = reread;
        List<Problem> warnings = scenes.loadNow(
                        path,
                        LoadSettings.set(LoadOptions.defaults(), rules -> rules.keepsLoaded = true)
                                .dropPersistent()
                                .forceReloadBases(reread.toArray(String[]::new)))
                .warnings();
        for (Scene scene : scenes.loadedScenes()) {
            if (!before.contains(scene)) {
                welcome(scene);
            }
        }
        return warnings;
    }

    private void shelve(Scene scene) {
        if (scene.role() != Scene.Role.PRIMARY
                && history.wasEdited(scene.path())
                && !rereading.contains(scene.path())) {
            table.contents.put(scene.path(), scenes.toJson(scene));
            shelvedImages.put(scene.path(), imagesOf(scene));
        }
    }

    private void welcome(Scene scene) {
        if (table.contents.remove(scene.path()) == null) {
            diskHashes.put(scene.path(), table.hashAsRead(scene.path()));
            staleFiles.remove(scene.path());
        }
        Map<String, EntityImage> images = shelvedImages.remove(scene.path());
        if (images != null) {
            Map<String, EntityImage> loaded = imagesOf(scene);
            // Where a prefab has changed meanwhile, the load knows better.
            images.entrySet()
                    .removeIf(old ->
                            !loaded.containsKey(old.getKey()) || !old.getValue().hasPrefabOf(loaded.get(old.getKey())));
            loaded.keySet().retainAll(images.keySet());
            SceneKeys.images(scenes).apply(loaded, images);
        }
    }

    private Map<String, EntityImage> imagesOf(Scene scene) {
        EntityImages images = SceneKeys.images(scenes);
        return images.take(Facades.inside(scenes.world()).holdings.entitiesOf(LoadedScene.of(scene).document.owner));
    }

    /** Drops the scenes' edits and takes them as their files have them. If one is broken, nothing changes. */
    void reread(Collection<String> paths) {
        List<String> loaded = new ArrayList<>(paths);
        loaded.removeIf(each -> !scenes.isLoaded(each));
        compose(loaded);
        for (String each : paths) {
            history.markReread(keyOf(each));
            moves.settle(keyOf(each));
            if (!loaded.contains(each)) {
                table.contents.remove(each);
                shelvedImages.remove(each);
                diskHashes.remove(each);
                staleFiles.remove(each);
            }
        }
    }

    /**
     * The scenes to read again in dropping one's edits. Those that gave it entities count, since their files' entries
     * come back only on a read; while one has unsaved edits this is refused, as its next save would lose the entities.
     */
    List<String> droppedWith(String scenePath) {
        List<String> paths = new ArrayList<>(List.of(scenePath));
        for (String giver : moves.giversTo(keyOf(scenePath))) {
            if (history.isDirty(giver)) {
                throw Refusals.of(
                        "unsaved-edits",
                        "Entities were moved from " + pathOf(giver) + " to " + scenePath
                                + ", and would be in neither. Undo the move first, or overwrite the file.");
            }
            paths.add(pathOf(giver));
        }
        return paths;
    }

    /** Goes on as the scene that has just been written to another path. */
    void becomeFile(String newPath) {
        shelvedImages.put(newPath, imagesOf(primary()));
        diskHashes.remove(path);
        staleFiles.remove(path);
        path = newPath;
        untitled = false;
        compose(List.of(newPath));
        markSaved(newPath, table.hashAsRead(newPath));
    }

    void markSaved(String scenePath, String hash) {
        diskHashes.put(scenePath, hash);
        staleFiles.remove(scenePath);
        history.markSaved(keyOf(scenePath));
        moves.settle(keyOf(scenePath));
    }

    @Override
    public void close() {
        rereading = scenes.loadedScenes().stream().map(Scene::path).toList();
        scenes.close();
    }
}
