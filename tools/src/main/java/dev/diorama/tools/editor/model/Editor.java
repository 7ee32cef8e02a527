package dev.diorama.tools.editor.model;

import dev.diorama.problem.ProblemException;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.history.Change;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.history.MoveScan;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.live.Editing.PlayState;
import dev.diorama.tools.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tabs of scenes with their histories, of which one is live: commands go to it, and the game shows it. Any thread may
 * call it, and no call waits for the game, though a save waits its turn behind a mutation. What it refuses throws a {@link ProblemException} and changes nothing.
 */
public final class Editor implements AutoCloseable {
    private final Schema schema;
    private final Tabs tabs;
    private final Safekeeping safekeeping;
    private final GameLink game;

    private Document live;
    private PlayState mode;
    private long revision;
    private volatile Status status;

    /** The tab that Play was pressed in, until Stop. */
    private @Nullable Document playedFrom;

    /** A tab that was opened only to follow the game, and closes again unless it is used. */
    private @Nullable Document followed;

    /** Opens the game's scene; failing that, the one that was last open, or a new one. */
    @SuppressWarnings("NullAway") // The status is made last, from fields that are set by then.
    public Editor(Host host) {
        Disk disk = new Disk(host.game().assets().manifest().source(), host.writing());
        schema = host.schema();
        tabs = new Tabs(host.game(), disk);
        safekeeping = new Safekeeping(disk);
        game = new GameLink(host.game(), host.running());
        mode = host.running() ? PlayState.PLAYING : PlayState.STOPPED;
        live = tabs.openOrNew(host.shown() != null || host.running() ? host.shown() : safekeeping.store.lastScene());
        if (!host.running()) {
            game.setPaused(true);
            if (!live.path.equals(host.shown())) {
                game.show(content());
            }
        }
        safekeeping.rememberScene(live);
        publish();
    }

    /** The state after the last call that has finished. It never waits. */
    public Status status() {
        return status;
    }

    /** Looks at the live tab's authored world, which the function must neither change nor keep. */
    public synchronized <T> T read(Function<SceneManager, T> view) {
        return view.apply(live.scenes);
    }

    /** Completes once the game shows all that has been done so far. */
    public synchronized CompletableFuture<?> settled() {
        return game.settled();
    }

    /** Runs a command, and gives the guid of the entity that it made, or the empty string. */
    public synchronized String execute(Command command) {
        Transaction transaction = new Transaction(live, schema);
        boolean wasLoading = game.hasFilesToRead();
        Change change = transaction.run(command.body());
        if (!change.isEmpty()) {
            live.history.record(command.label(), command.gesture(), change);
            spread(change, wasLoading);
        }
        return finishEdit(transaction.made);
    }

    /** Takes the live tab's last step back. False if there is none. */
    public synchronized boolean undo() {
        return finishEdit(live.history.undo(this::replay));
    }

    /** Does again what was last undone. False if there is nothing. */
    public synchronized boolean redo() {
        return finishEdit(live.history.redo(this::replay));
    }

    private void replay(Change change) {
        boolean wasLoading = game.hasFilesToRead();
        live.apply(change);
        spread(change, wasLoading);
    }

    private void spread(Change change, boolean wasLoading) {
        if (wasLoading && !change.files().isEmpty()) {
            // That load may read the prefab from before or after the change, so nothing can be built on it.
            game.show(content());
        } else {
            game.mirror(live.path, change, change.headers().isEmpty() ? Map.of() : live.unsavedContents());
        }
        tellOtherTabs(change.files().stream().map(Change.Rewrite::path).collect(Collectors.toSet()));
    }

    private <T> T finishEdit(T result) {
        safekeeping.changed(live);
        publish();
        return result;
    }

    /** Names the scenes that {@link EntityCommands#moveToScene} would affect. */
    public synchronized MoveScan scanMove(String guid, String scenePath) {
        Transaction lookup = new Transaction(live, schema);
        return MoveScan.of(live, lookup.entity(guid), lookup.scene(scenePath));
    }

    /** Guards a base of the live tab against edits. Unlike a subscene's lock, this is neither saved nor undone. */
    public synchronized void lockBase(String path, boolean locked) {
        if (live.scenes.scene(path).role() != Scene.Role.BASE) {
            throw Refusals.edit(path + " is no base of this scene.");
        }
        var unused = locked ? live.lockedBases.add(path) : live.lockedBases.remove(path);
        publish();
    }

    /** Opens an empty, untitled scene. */
    public synchronized void newTab() {
        switchTo(tabs.untitled());
    }

    /** Opens a scene by name or path, or goes to its tab. */
    public synchronized void open(String scene) {
        switchTo(tabs.open(Disk.scenePath(scene)));
    }

    /** Makes a tab the live one. */
    public synchronized void activate(int tab) {
        switchTo(tabs.byId(tab));
    }

    private void switchTo(Document document) {
        followed = null;
        if (document != live) {
            live = document;
            playedFrom = playedFrom == null ? null : document;
            game.show(content());
            safekeeping.rememberScene(live);
        }
        publish();
    }

    /** Closes a tab. One with unsaved edits is refused, unless they are to be discarded. */
    public synchronized void closeTab(int tab, boolean discard) {
        Document document = tabs.byId(tab);
        if (!discard) {
            document.requireClean();
        }
        int at = tabs.all.indexOf(document);
        drop(document);
        if (document == live) {
            switchTo(tabs.all.isEmpty() ? tabs.untitled() : tabs.all.get(Math.max(0, at - 1)));
        }
        publish();
    }

    private void drop(Document document) {
        safekeeping.forget(document);
        tabs.close(document);
        playedFrom = playedFrom == document ? live : playedFrom;
    }

    /**
     * Writes each dirty scene of the live tab to its own file, until one fails.
     *
     * @param overwrite the paths to write although they have changed on disk
     */
    public synchronized List<SaveResult> saveAll(Set<String> overwrite) {
        if (live.dirtyPaths().size() > 1) {
            // Two scenes may each have gained from the other, and then no order of writing is safe by itself.
            keepRecovery();
        }
        List<SaveResult> results = Saving.all(live, overwrite);
        tellOtherTabs(results.stream().map(SaveResult::path).collect(Collectors.toSet()));
        return finishEdit(results);
    }

    /** Writes the live tab's own scene under a new name, which the tab then has. */
    public synchronized void saveAs(String scene, boolean overwrite) {
        String path = Disk.scenePath(scene);
        boolean isOwn = live.untitled && path.equals(live.path);
        if (!isOwn && (tabs.at(path) != null || live.scenes.isLoaded(path) || live.isDirty(path))) {
            throw Refusals.edit(path + " is open in the editor. Choose another name.");
        }
        Saving.as(live, path, overwrite);
        game.show(content());
        safekeeping.rememberScene(live);
        tellOtherTabs(Set.of(path));
        finishEdit(path);
    }

    /** Drops the live tab's edits to a scene, and reads its file again. */
    public synchronized void reload(String path) {
        live.reread(live.droppedWith(path));
        game.show(content());
        finishEdit(path);
    }

    /** Hears of project files that something else has changed. Reloading them in the game is left to the caller. */
    public synchronized void filesChanged(Set<String> paths) {
        FileChanges.follow(live, schema, paths, change -> game.mirror(live.path, change, Map.of()));
        tellOtherTabs(paths);
        publish();
    }

    private void tellOtherTabs(Set<String> paths) {
        tabs.all.stream()
                .filter(document -> document != live)
                .forEach(document -> FileChanges.follow(document, schema, paths, change -> {}));
    }

    /** Runs the game's systems, from the authored state or from a pause. */
    public synchronized void play() {
        if (mode == PlayState.STOPPED) {
            playedFrom = live;
            game.play();
        } else {
            game.setPaused(false);
        }
        mode = PlayState.PLAYING;
        publish();
    }

    /** Holds the game where it is. */
    public synchronized void pause() {
        if (mode == PlayState.PLAYING) {
            game.setPaused(true);
            mode = PlayState.PAUSED;
            publish();
        }
    }

    /** Takes the game back to the authored state, which includes the edits made while it played. */
    public synchronized void stop() {
        if (mode != PlayState.STOPPED) {
            live = playedFrom != null && tabs.all.contains(playedFrom) ? playedFrom : live;
            playedFrom = null;
            mode = PlayState.STOPPED;
            game.stop(content());
            closeFollowed();
            publish();
        }
    }

    /** Goes to the level that the game has entered by itself, if it has, and gives the game that tab's unsaved edits. */
    public synchronized void followGame() {
        String entered = game.takeEntered();
        if (entered == null) {
            return;
        }
        boolean wasOpen = tabs.at(entered) != null;
        if (live.untitled && live.history.isEmpty() && tabs.all.size() == 1) {
            followed = live;
        }
        live = tabs.openOrNew(entered);
        closeFollowed();
        followed = wasOpen ? followed : live;
        if (!live.dirtyPaths().isEmpty()) {
            game.show(content());
        }
        publish();
    }

    private void closeFollowed() {
        if (followed != null && followed != live) {
            if (followed.history.isEmpty() && followed != playedFrom && tabs.all.contains(followed)) {
                drop(followed);
            }
            followed = null;
        }
    }

    /** Writes a recovery generation for each tab that has been edited since its last. Call it every few seconds. */
    public void keepRecovery() {
        List<Safekeeping.Due> generations;
        synchronized (this) {
            generations = safekeeping.due();
        }
        for (Safekeeping.Due due : generations) {
            byte[] packed = due.packer().get();
            synchronized (this) {
                if (safekeeping.keep(due, packed)) {
                    publish();
                }
            }
        }
    }

    /** Opens a generation as a dirty tab, in place of a clean one of the same scene. No project file is written. */
    public synchronized void recover(RecoveryOffer offer) {
        Recovery.Contents contents = safekeeping.store.read(offer);
        Document replaced = contents.untitled() ? null : tabs.at(contents.path());
        if (replaced != null) {
            replaced.requireClean();
        }
        Document document = tabs.recover(contents);
        safekeeping.adopt(document, offer);
        FileChanges.follow(document, schema, Set.copyOf(document.dirtyPaths()), change -> {});
        switchTo(document);
        if (replaced != null) {
            drop(replaced);
            publish();
        }
    }

    /** Deletes every generation of the offer's tab. */
    public synchronized void discardRecovery(RecoveryOffer offer) {
        safekeeping.decline(offer);
        publish();
    }

    /** What validating the live tab's content finds. The editor is held only while that content is copied. */
    public List<Finding> problems() {
        Checkup checkup;
        synchronized (this) {
            checkup = new Checkup(live, schema);
        }
        return checkup.run();
    }

    private GameLink.Content content() {
        return new GameLink.Content(live.path, live.unsavedContents());
    }

    private void publish() {
        status = Status.of(++revision, mode, playedFrom != null, tabs, live, safekeeping);
    }

    /** Unsaved edits stay in their recovery generations, for the next start to offer. */
    @Override
    public synchronized void close() {
        keepRecovery();
        game.close();
        List.copyOf(tabs.all).forEach(tabs::close);
        safekeeping.store.close();
    }
}
