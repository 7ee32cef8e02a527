package dev.diorama.tools.editor.model;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.Facades;
import dev.diorama.internal.loading.LoadSettings;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.StagedScene;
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
import dev.diorama.tools.editor.history.SceneKeys;
import dev.diorama.tools.editor.image.EntityImage;
import dev.diorama.tools.editor.image.EntityImages;
import dev.diorama.world.World;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The editor's one world, in which no game code runs. It holds the scenes of one tab at a time. */
public final class Workspace implements AutoCloseable {
    public final SceneManager scenes;
    final OpenFiles files;

    @SuppressWarnings("NullAway.Init") // The editor shows a tab before anything else.
    Document document;

    Workspace(SceneManager game, Disk disk) {
        files = new OpenFiles(disk);
        scenes = headless(game, files);
        scenes.unloading().connect(this::shelve);
    }

    /** Its findings are dropped, since the problems list validates the same content. */
    public static SceneManager headless(SceneManager like, AssetSource source) {
        return like.builderLike(source).problems(problem -> {}).build();
    }

    public Scene primary() {
        return Objects.requireNonNull(scenes.primary());
    }

    public SceneKeys keys() {
        return document.keys();
    }

    /** The project, with the scenes that are out of the world as they were last in it. */
    public AssetSource source() {
        return files;
    }

    /** By path, the content of every prefab in use. It never changes. */
    public Map<String, byte[]> prefabs() {
        return files.prefabs;
    }

    /** The path of the prefab that the tab is for, or empty. */
    public String stagedPrefab() {
        return document.own.prefab;
    }

    public boolean isLocked(Scene scene) {
        return scene.isLocked()
                || document.lockedBases.contains(scene.path())
                || (scene.host() != null && isLocked(scene.host()));
    }

    /** Loads a tab's scenes in place of the present ones. If that fails, those stay. */
    void show(Document next) {
        Document before = document;
        List<OpenScene> leaving =
                files.scenes().stream().filter(scene -> scene.isInWorld).toList();
        scenes.loadedScenes().forEach(this::shelve);
        document = next;
        try {
            compose();
        } catch (ProblemException broken) {
            document = before;
            leaving.forEach(scene -> scene.isInWorld = true);
            throw broken;
        }
    }

    /** Resolves the chain from the headers as they now are. Scenes that the world has and that stay are not touched. */
    public List<Problem> compose() {
        String[] outdated = scenes.loadedScenes().stream()
                .filter(scene -> inWorld(scene) == null)
                .map(Scene::path)
                .toArray(String[]::new);
        if (outdated.length > 0) {
            // It tells by a file's time whether an id may have changed.
            scenes.assets().manifest().refresh();
        }
        files.forgetWhatWasRead();
        LoadOptions options = LoadSettings.set(LoadOptions.defaults(), rules -> rules.keepsLoaded = true);
        List<Problem> warnings = scenes.loadNow(
                        document.own.path, options.dropPersistent().forceReloadBases(outdated))
                .warnings();

        scenes.loadedScenes().forEach(this::welcome);
        files.keepPrefabsThatWereRead();
        document.scenes.removeIf(scene -> !scene.isInWorld && !scene.wasEdited);
        return warnings;
    }

    private @Nullable OpenScene inWorld(Scene scene) {
        OpenScene open = files.at(scene.path());
        return open != null && open.isInWorld ? open : null;
    }

    /** Makes a scene's copy whole without the world, which the next {@link #compose} loads it into again. */
    void shelve(Scene scene) {
        OpenScene open = inWorld(scene);
        if (open != null) {
            content(open);
            open.shelf = open.wasEdited
                    ? Shelf.of(scenes.world(), LoadedScene.of(scene).owner(), open.touched)
                    : null;
            open.isInWorld = false;
        }
    }

    private void welcome(Scene scene) {
        OpenScene open = files.scene(scene.path());
        if (!open.isInWorld && open.shelf != null) {
            open.shelf.restore(scenes.world(), LoadedScene.of(scene).owner());
        }
        open.shelf = null;
        open.isInWorld = true;
        document.scenes.add(open);
    }

    /** Text that loads as the scene now is. Until it is edited, that is its file's own. */
    byte[] content(OpenScene scene) {
        if (scene.isInWorld && scene.contentState != scene.dirt.state()) {
            scene.hold(scenes.toJson(scenes.scene(scene.path)));
        }
        return scene.content;
    }

    /** What saving would write for each path, for any thread and as things are now. It only copies columns. */
    Function<String, byte[]> freeze() {
        Storage copy = StorageCopy.of(Facades.inside(scenes.world()));
        Migrations migrations = Facades.inside(scenes).migrations();
        Map<String, Supplier<byte[]>> contents = new HashMap<>();
        for (OpenScene scene : files.scenes()) {
            byte[] held = scene.content;
            SceneDocument loaded = scene.isInWorld ? documentOf(scene).copy() : null;
            contents.put(scene.path, () -> loaded == null ? held : new SceneWriter(copy, migrations).toBytes(loaded));
        }
        return path -> Objects.requireNonNull(contents.get(path)).get();
    }

    SceneDocument documentOf(OpenScene scene) {
        return LoadedScene.of(scenes.scene(scene.path)).document;
    }

    /** Reads a scene's text into nothing, and throws what a load would. */
    StagedScene tryOut(String path, byte[] content) {
        return SceneReader.scratch(new PrefabLibrary(Facades.inside(scenes), new LoadFindings()))
                .read(new SceneReader.Source(path, () -> new ByteArrayInputStream(content)));
    }

    /** Drops a scene's edits and takes it as its file has it, but for what has moved out. If it is broken, nothing changes. */
    void reread(OpenScene scene) {
        if (files.moves.hasGained(scene) || (!scene.isInWorld && files.moves.involves(scene))) {
            throw files.moves.refusal(scene);
        }
        byte[] content = files.disk.read(scene.path);
        boolean wasInWorld = scene.isInWorld;
        Runnable takeBack = scene.replace(Disk.hash(content), content);
        try {
            if (wasInWorld) {
                compose();
            } else {
                try (SceneManager scratch = headless(scenes, files)) {
                    scratch.loadNow(scene.path);
                }
            }
        } catch (ProblemException broken) {
            takeBack.run();
            throw broken;
        }
        files.notices.remove(scene.path);
        leaveOut(scene, files.moves.takenFrom(scene));
    }

    private void leaveOut(OpenScene scene, Set<String> guids) {
        if (guids.isEmpty()) {
            return;
        }
        SceneDocument loaded = documentOf(scene);
        loaded.aside = loaded.aside.stream()
                .filter(entry -> !guids.contains(entry.guid()))
                .toList();
        Storage storage = Facades.inside(scenes.world());
        // Children that the file has gained since stay, as roots.
        long[] going = Arrays.stream(storage.holdings.entitiesOf(loaded.owner))
                .filter(entity -> guids.contains(scenes.world().guid(entity)))
                .toArray();
        EntityImages images = keys().images(scenes);
        images.apply(images.take(going), Map.of());
        scene.dirt.advance();
    }

    /** Runs a change from the history. A prefab's file that others have changed since is left alone. */
    public void apply(Change change) {
        change.files().forEach(file -> files.writePrefab(file.path(), file.before(), file.after()));
        change.applyTo(scenes, keys());
        if (!change.headers().isEmpty()) {
            try {
                compose();
            } catch (ProblemException broken) {
                change.reversed().applyTo(scenes, keys());
                throw broken;
            }
        }
    }

    /** Writes a prefab's file, and gives what it had; null for a new one. */
    public byte @Nullable [] writePrefab(String path, byte[] content) {
        byte[] old = files.prefabs.get(path);
        // A file that has been deleted is written again.
        if (!files.writePrefab(path, files.disk.exists(path) ? old : null, content)) {
            throw old == null ? Refusals.exists(path) : Refusals.changedOnDisk(path);
        }
        return old;
    }

    /** Runs work that may load prefabs, which from then on stay as it saw them. */
    public void loading(Runnable work) {
        files.forgetWhatWasRead();
        work.run();
        files.keepPrefabsThatWereRead();
    }

    /** Notes what a step, done or undone, means for shelving and saving its scenes. */
    void note(Change change) {
        change.scenes().forEach(key -> document.sceneOf(key).wasEdited = true);
        Map<String, OpenScene> byKey = new HashMap<>();
        Function<EntityImage, OpenScene> sceneOf = image -> byKey.computeIfAbsent(image.scene(), document::sceneOf);
        change.before().forEach((guid, image) -> sceneOf.apply(image).touched.add(guid));
        change.after().forEach((guid, now) -> {
            sceneOf.apply(now).touched.add(guid);
            EntityImage old = change.before().get(guid);
            // Another tab may have taken it elsewhere meanwhile.
            if (old != null
                    && !old.scene().equals(now.scene())
                    && scenes.world().findByGuid(guid) != World.NONE) {
                files.moves.note(guid, sceneOf.apply(old), sceneOf.apply(now));
            }
        });
    }

    @Override
    public void close() {
        files.scenes().forEach(files::remove);
        scenes.close();
    }
}
