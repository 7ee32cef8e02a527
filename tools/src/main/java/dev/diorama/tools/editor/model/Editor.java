package dev.diorama.tools.editor.model;

import dev.diorama.internal.files.AssetPaths;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.commands.Clipboard;
import dev.diorama.tools.editor.history.Change;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.history.History;
import dev.diorama.tools.editor.history.InstanceRefresh;
import dev.diorama.tools.editor.history.MoveScan;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.editor.recovery.RecoveryOffer;
import dev.diorama.tools.live.Editing.PlayState;
import dev.diorama.tools.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tabs of scenes with their histories, of which one is live: commands go to it, and the game shows it. Any thread may call
 * it, and no call waits for the game, though a write waits its turn behind a mutation. What it refuses throws a
 * {@link ProblemException} and changes nothing.
 */
public final class Editor implements AutoCloseable {
    private final Schema schema;
    private final Workspace workspace;
    private final Tabs tabs;
    private final Replay replay;
    private final PrefabSaving prefabSaving;
    private final FileChanges fileChanges;
    private final Safekeeping safekeeping;
    private final GameLink game;
    private final LiveTab live;
    private long revision;
    private volatile Status status;
    private @Nullable Clipboard clipboard;

    /** Opens the game's scene; failing that, the one that was last open, or a new one. */
    @SuppressWarnings("NullAway") // The status is made last, from fields that are set by then.
    public Editor(Host host) {
        schema = host.schema();
        workspace = new Workspace(
                host.game(), new Disk(host.game().assets().manifest().source(), host.writing()));
        tabs = new Tabs(workspace);
        replay = new Replay(workspace, schema, this::mirror);
        prefabSaving = new PrefabSaving(workspace, schema);
        fileChanges = new FileChanges(workspace, () -> replay.refresh(Map.of()));
        safekeeping = new Safekeeping(workspace, tabs);
        Document first =
                tabs.openOrNew(host.shown() != null || host.running() ? host.shown() : safekeeping.store.lastScene());
        game = new GameLink(host.game(), host.running(), this::unsavedContent);
        live = new LiveTab(tabs, game, first, host.running() ? PlayState.PLAYING : PlayState.STOPPED);
        if (!host.running()) {
            game.setPaused(true);
            if (!first.own.path.equals(host.shown())) {
                showInGame();
            }
        }
        safekeeping.rememberScene(first);
        publish();
    }

    /** What the game is to read in place of a file. Its workers call this. */
    private synchronized byte @Nullable [] unsavedContent(String path) {
        OpenFiles files = workspace.files;
        OpenScene scene = files.at(path);
        if (scene == null) {
            return files.notices.containsKey(path) ? files.prefabs.get(path) : null;
        }
        return files.isDirty(scene) || !scene.hasFile() || files.notices.containsKey(path)
                ? workspace.content(scene)
                : null;
    }

    /** The state after the last call that has finished. It never waits. */
    public Status status() {
        return status;
    }

    /** Looks at the live tab's authored world, which the function must neither change nor keep. */
    public synchronized <T> T read(Function<SceneManager, T> view) {
        return view.apply(workspace.scenes);
    }

    /** Completes once the game shows all that has been done so far. */
    public synchronized CompletableFuture<?> settled() {
        return game.settled();
    }

    /** Has the edits, saves and reloads of some work go to a tab, whichever is live. */
    public synchronized void in(int tab, Runnable work) {
        within(tabs.byId(tab), work);
    }

    private void within(Document target, Runnable work) {
        Document before = workspace.document;
        tabs.show(target);
        try {
            work.run();
        } finally {
            if (target != before) {
                tabs.show(before);
                publish();
            }
        }
    }

    /** Runs a command, and gives the guids of the entities that it made. */
    public synchronized List<String> execute(Command command) {
        return editing(() -> {
            if (command.gesture().isEmpty()) {
                fileChanges.lookAtPrefabs();
            }
            prefabSaving.noteStart();
            Transaction transaction = new Transaction(workspace, schema);
            Change change = transaction.run(command.body());
            if (!change.isEmpty()) {
                workspace.note(change);
                workspace.document.history.record(command.label(), command.gesture(), change);
                mirror(change);
            }
            if (live.mode != PlayState.STOPPED) {
                game.insist(transaction.stated);
            }
            return transaction.made;
        });
    }

    /** Takes the last step back. False if there is none. */
    public synchronized boolean undo() {
        return replaying(replay::undo);
    }

    /** Does again what was last undone. False if there is nothing. */
    public synchronized boolean redo() {
        return replaying(replay::redo);
    }

    /** What the last undo or redo had to leave as it was; empty if nothing. */
    public synchronized String remark() {
        return replay.remark;
    }

    private boolean replaying(BooleanSupplier step) {
        return editing(() -> {
            fileChanges.lookAtPrefabs();
            boolean ran = step.getAsBoolean();
            fileChanges.lookAtPrefabs();
            return ran;
        });
    }

    /** Takes back a drag that is under way, as if it had not begun. */
    public synchronized void cancel(String gesture) {
        History history = workspace.document.history;
        if (history.isIn(gesture) && undo()) {
            history.forgetRedo();
            publish();
        }
    }

    private void mirror(Change change) {
        if (!change.files().isEmpty() && game.hasFilesToRead()) {
            // That load may read the prefab from before or after the change, so nothing can be built on it.
            showInGame();
        } else if (!change.isEmpty()) {
            game.mirror(change, workspace.keys());
        }
        if (!change.files().isEmpty()) {
            game.reloadPrefabs();
        }
    }

    private void edit(Runnable work) {
        editing(() -> {
            work.run();
            return true;
        });
    }

    /** Even work that is refused may have taken in a changed file first. */
    private <T> T editing(Supplier<T> work) {
        try {
            return work.get();
        } finally {
            tabs.release();
            safekeeping.changed();
            publish();
        }
    }

    /** Keeps subtrees as they are now, for {@link #paste}. */
    public synchronized void copy(List<String> guids) {
        Transaction lookup = new Transaction(workspace, schema);
        clipboard = new Clipboard(lookup, lookup.topmost(guids));
    }

    /** Makes new copies of what was copied, as roots of a scene, and gives their guids. */
    public synchronized List<String> paste(String scenePath) {
        if (clipboard == null) {
            throw Refusals.edit("Nothing has been copied.");
        }
        return execute(clipboard.paste(scenePath));
    }

    /** Names the scenes that {@link HierarchyCommands#moveToScene} would affect. */
    public synchronized MoveScan scanMove(List<String> guids, String scenePath) {
        Transaction lookup = new Transaction(workspace, schema);
        return MoveScan.of(workspace, lookup.topmost(guids), lookup.scene(scenePath));
    }

    /** Guards a base against edits in this tab. Unlike a subscene's lock, this is neither saved nor undone. */
    public synchronized void lockBase(String path, boolean locked) {
        if (workspace.scenes.scene(path).role() != Scene.Role.BASE) {
            throw Refusals.edit(path + " is no base of this scene.");
        }
        Set<String> bases = workspace.document.lockedBases;
        var unused = locked ? bases.add(path) : bases.remove(path);
        publish();
    }

    /** Opens an empty, untitled scene. */
    public synchronized void newTab() {
        switchTo(tabs::untitled);
    }

    /** Opens a scene by name or path, or a prefab by path, or goes to its tab. */
    public synchronized void open(String name) {
        switchTo(() ->
                AssetPaths.isPrefab(name) ? tabs.openPrefab(Disk.prefabPath(name)) : tabs.open(Disk.scenePath(name)));
    }

    /** Makes a tab the live one. */
    public synchronized void activate(int tab) {
        switchTo(() -> tabs.show(tabs.byId(tab)));
    }

    private void switchTo(Supplier<Document> show) {
        edit(() -> {
            lookAtFiles();
            goLive(show.get());
        });
    }

    private void goLive(Document document) {
        if (live.choose(document)) {
            showInGame();
        }
    }

    private void showInGame() {
        game.show(live.shown.own.path, live.mode == PlayState.STOPPED);
        safekeeping.rememberScene(live.shown);
    }

    private void lookAtFiles() {
        if (fileChanges.lookAtAll()) {
            showInGame();
        }
    }

    /** Closes a tab. Unsaved edits to scenes that no other tab has are refused, unless they are to be discarded. */
    public synchronized void closeTab(int tab, boolean discard) {
        edit(() -> {
            Document document = tabs.byId(tab);
            int at = tabs.all.indexOf(document);
            boolean wasDirty = tabs.isDirty(document);
            tabs.close(document, discard);
            if (document == live.document) {
                goLive(tabs.openOrNew(tabs.all.isEmpty() ? null : tabs.all.get(Math.max(0, at - 1)).own.path));
            }
            live.closed(document, wasDirty);
            lookAtFiles();
        });
    }

    /** Writes each dirty scene of the tab to its own file, until one fails; or the prefab that the tab is for. */
    public synchronized List<SaveResult> saveAll(Consent consent) {
        return editing(() -> {
            lookAtFiles();
            if (workspace.document.own.isStage()) {
                return savePrefab(consent);
            }
            Saving saving = new Saving(workspace);
            if (saving.unsaved().size() > 1) {
                // Two scenes may each have gained from the other, and then no order of writing is safe by itself.
                keepRecovery();
            }
            return saving.all(consent);
        });
    }

    private List<SaveResult> savePrefab(Consent consent) {
        Map<String, byte[]> before = workspace.prefabs();
        List<SaveResult> results = prefabSaving.save(consent);
        if (InstanceRefresh.differ(before, workspace.prefabs())) {
            game.reloadPrefabs();
            if (tabs.all.contains(live.shown)) {
                within(live.shown, () -> replay.mirrorSince(before));
            }
        }
        return results;
    }

    /** Writes the tab's own scene under a new name, which the tab then has. */
    public synchronized void saveAs(String scene, boolean overwrite) {
        edit(() -> {
            lookAtFiles();
            new Saving(workspace).as(Disk.scenePath(scene), overwrite);
            showInGame();
        });
    }

    /** Drops the edits to a scene, and reads its file again. */
    public synchronized void reload(String path) {
        edit(() -> {
            OpenScene scene = workspace.files.at(path);
            if (scene == null || !scene.hasFile()) {
                throw Refusals.edit(path + " is not open from a file.");
            }
            workspace.reread(scene);
            showInGame();
        });
    }

    /** Hears of project files that something else has changed. Reloading them in the game is left to the caller. */
    public synchronized void filesChanged(Set<String> paths) {
        if (editing(() -> fileChanges.heard(paths))) {
            showInGame();
        }
    }

    /** Runs the game's systems, from the authored state or from a pause. */
    public synchronized void play() {
        live.play();
        publish();
    }

    /** Holds the game where it is. */
    public synchronized void pause() {
        live.pause();
        publish();
    }

    /** Takes the game back to the authored state, which includes the edits made while it played. */
    public synchronized void stop() {
        live.stop();
        publish();
    }

    /** Goes to the level that the game has entered by itself, if it has. */
    public synchronized void followGame() {
        if (live.followGame()) {
            publish();
        }
    }

    /** Writes a recovery generation, if anything has been edited since the last. Call it every few seconds. */
    public void keepRecovery() {
        Safekeeping.Due due;
        synchronized (this) {
            due = safekeeping.due();
        }
        if (due != null) {
            byte[] packed = due.generation().get().pack();
            synchronized (this) {
                if (safekeeping.keep(due, packed)) {
                    publish();
                }
            }
        }
    }

    /** Opens a generation's scenes, dirty, in place of clean ones. No project file is written. */
    public synchronized void recover(RecoveryOffer offer) {
        edit(() -> {
            live.choose(safekeeping.restore(offer));
            fileChanges.lookAtAll();
            showInGame();
            safekeeping.changed();
            keepRecovery();
            safekeeping.withdraw(offer, safekeeping.failure == null);
        });
    }

    /** Deletes every generation of the offer's run. */
    public synchronized void discardRecovery(RecoveryOffer offer) {
        safekeeping.withdraw(offer, true);
        publish();
    }

    /** What validating the live tab's content finds. The editor is held only while that content is copied. */
    public List<Finding> problems() {
        Checkup checkup;
        synchronized (this) {
            checkup = new Checkup(workspace, schema);
        }
        return checkup.run();
    }

    private void publish() {
        // Not while the world holds another tab for one request.
        if (workspace.document == live.document) {
            status = Status.of(++revision, live.mode, live.isTesting(), tabs, workspace, safekeeping);
        }
    }

    /** Unsaved edits stay in their recovery generations, for the next start to offer. */
    @Override
    public synchronized void close() {
        keepRecovery();
        game.close();
        workspace.close();
        safekeeping.store.close();
    }
}
