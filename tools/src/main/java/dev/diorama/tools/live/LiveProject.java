package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.project.Project;
import dev.diorama.tools.schema.Schema;
import dev.diorama.world.Subscription;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;

/**
 * A running world together with the folder that it was loaded from. Make and close it on the game thread; any thread
 * may use it in between.
 */
public final class LiveProject implements AutoCloseable {
    final OwnWrites ownWrites = new OwnWrites();
    final HotReload reload;

    private final SceneManager scenes;
    private final Path root;
    private final Project files;
    private final boolean isHeadless;
    private final GameCalls calls;
    private final List<BiConsumer<String, JsonNode>> listeners = new CopyOnWriteArrayList<>();
    private final List<Subscription> subscriptions;
    private volatile Editing editing = new Editing() {};

    @SuppressWarnings("NullAway") // The reloader is made last, from fields that are set by then.
    private LiveProject(SceneManager scenes, Project files, boolean isHeadless) {
        Path folder = scenes.assets().manifest().source().file("");
        if (folder == null) {
            throw new ProblemException(
                    "unwritable-file",
                    Place.NOWHERE,
                    "The game's project is not a folder, so it cannot be watched or edited. In development, build the"
                            + " manager with SceneManager.builder(folder).");
        }
        this.scenes = scenes;
        this.root = folder.normalize();
        this.files = files;
        this.isHeadless = isHeadless;
        this.calls = new GameCalls(scenes);
        this.reload = new HotReload(this);
        this.subscriptions = List.of(
                scenes.saved().connect(this::saved),
                scenes.loaded().connect(reload::arrived),
                scenes.swapped()
                        .connect(swap -> publish(
                                "swapped", JsonTrees.object().set("scenes", WorldReader.describe(swap.after())))));
    }

    /** Joins a game, which goes on calling {@code update}, and starts hot reload. */
    public static LiveProject ofGame(SceneManager scenes) {
        AssetSource source = scenes.assets().manifest().source();
        Schema schema = Schema.of(scenes.world().traits());
        return new LiveProject(
                scenes, new Project(source, schema, Facades.inside(scenes).migrations()), false);
    }

    /** The same for a world with no game around it, whose files may be checked against more traits than it has. */
    public static LiveProject headless(SceneManager scenes, Project files) {
        return new LiveProject(scenes, files, true);
    }

    /** The manager. Outside {@link #call}, only its {@code post} may be used. */
    public SceneManager scenes() {
        return scenes;
    }

    /** The project's folder. */
    public Path root() {
        return root;
    }

    /** The file-level work, whose writes run one after another. */
    public Project files() {
        return files;
    }

    /** Whether there is no game, as under {@code diorama serve}. */
    public boolean isHeadless() {
        return isHeadless;
    }

    /** Lets an editor protect what it holds from mutations and reloads. */
    public void attach(Editing editor) {
        editing = editor;
    }

    Editing editing() {
        return editing;
    }

    /**
     * Runs work at the start of the next frame, and gives its result or throws its failure.
     *
     * @throws Refusal 504 if no frame began in time, and then the work never runs
     */
    public <T> T call(Callable<T> work) {
        return calls.call(work);
    }

    /** Tells every listener of an event. */
    public void publish(String event, JsonNode data) {
        listeners.forEach(listener -> listener.accept(event, data));
    }

    /** Hears of events on whichever thread they happen, so the listener must not block. */
    public Subscription listen(BiConsumer<String, JsonNode> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    /** Says that a file is about to get this content from the world itself, which therefore needs no reload. */
    public void willWrite(Path file, byte[] content) {
        ownWrites.expect(pathOf(file), content);
    }

    /** As {@link #willWrite}, for a file that has just been written. */
    void wrote(Path file) {
        ownWrites.note(pathOf(file), file);
    }

    private void saved(Path file) {
        if (file.toAbsolutePath().normalize().startsWith(root)) {
            wrote(file);
            reload.overwritten(pathOf(file));
            publish("saved", JsonTrees.object().put("path", pathOf(file)));
        }
    }

    /** Shows a finding both to the game and to listeners. */
    void report(Problem problem) {
        Facades.inside(scenes.world()).problems.report(problem);
        publish("problem", FindingJson.toJson(problem));
    }

    String pathOf(Path file) {
        return root.relativize(file.toAbsolutePath().normalize()).toString().replace(File.separatorChar, '/');
    }

    /** Stops watching, and turns away the calls that still wait for a frame. */
    @Override
    public void close() {
        subscriptions.forEach(Subscription::cancel);
        calls.close();
        reload.close();
    }
}
