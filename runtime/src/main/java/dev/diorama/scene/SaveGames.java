package dev.diorama.scene;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.diorama.internal.loading.Background;
import dev.diorama.internal.loading.Load;
import dev.diorama.internal.loading.Loads;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.saving.SaveFolder;
import dev.diorama.internal.saving.SnapshotParts;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.SaveQueue;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Named save slots in a folder. A save holds what a whole {@link Snapshot} does. It replaces the slot only once it is
 * safely on disk, and everything here waits its turn behind earlier saves.
 */
public final class SaveGames {
    private final SceneList sceneList;
    private final Background background;
    private final Snapshots snapshots;
    private final Loads loads;
    private final Overlay overlay;
    private final SaveQueue queue;
    private final SaveFolder folder;

    SaveGames(
            SceneList sceneList,
            Background background,
            Snapshots snapshots,
            Loads loads,
            Overlay overlay,
            SaveQueue queue,
            Path folder) {
        this.loads = loads;
        this.sceneList = sceneList;
        this.background = background;
        this.snapshots = snapshots;
        this.overlay = overlay;
        this.queue = queue;
        this.folder = new SaveFolder(folder);
    }

    /** Saves with no summary. */
    @CanIgnoreReturnValue
    public CompletableFuture<SaveSlot> save(String slot) {
        return save(slot, "");
    }

    /**
     * Copies the world's columns now, and encodes and writes them in the background. Inside a swap, a hook or a
     * destruction it copies them when that is over, and during the game's first load when that is in. It fails rather
     * than replace a game with a world that has none.
     */
    @CanIgnoreReturnValue
    public CompletableFuture<SaveSlot> save(String slot, String summary) {
        CompletableFuture<SaveSlot> result = new CompletableFuture<>();
        sceneList.runner.whenSettled(() -> {
            if (sceneList.primary() != null || !loads.isReplacing()) {
                take(slot, summary, result);
                return;
            }
            int swaps = loads.swapCount();
            queue.await(() -> {
                if (loads.swapCount() > swaps) {
                    take(slot, summary, result);
                } else if (!loads.isReplacing()) {
                    background.fail(result, refusal(slot, "the load that it was waiting for did not go through"));
                }
                return loads.swapCount() > swaps || result.isDone();
            });
        });
        return result;
    }

    private void take(String slot, String summary, CompletableFuture<SaveSlot> result) {
        if (background.closed) {
            background.fail(result, refusal(slot, "the scene manager is closed or closing. Save before close()"));
            return;
        }
        sceneList.runner.finishing(() -> {
            try {
                write(slot, summary, snapshots.take(), result);
            } catch (RuntimeException | Error failure) {
                background.fail(result, failure);
            }
        });
    }

    private void write(String slot, String summary, Snapshot snapshot, CompletableFuture<SaveSlot> result) {
        Instant now = Instant.now();
        boolean hasLevel = sceneList.primary() != null;
        boolean isEmpty = !hasLevel && Transients.in(sceneList.storage).all().size() == sceneList.storage.size();
        var unused = queue.submit(() -> {
            // Posted from inside the task, so that whoever has waited for the queue finds the outcome in the inbox.
            try {
                if (!hasLevel && holdsMore(slot, isEmpty)) {
                    throw refusal(slot, "no level is loaded, and the slot holds a game");
                }
                SaveSlot saved = folder.write(slot, summary, now, snapshot.file(), snapshots.project);
                background.inbox.post(() -> result.complete(saved));
            } catch (RuntimeException | Error failure) {
                background.inbox.post(() -> background.fail(result, failure));
            }
            return slot;
        });
    }

    /** Whether a world with no level would be a loss to the slot. A game that is all made in code never has one. */
    private boolean holdsMore(String slot, boolean worldIsEmpty) {
        try {
            return folder.read(slot).parts().stream().anyMatch(part -> worldIsEmpty || SnapshotParts.isPrimary(part));
        } catch (ProblemException unreadable) {
            return worldIsEmpty && !unreadable.problem().code().equals("missing-file");
        }
    }

    private static ProblemException refusal(String slot, String why) {
        return new ProblemException(
                Problem.warning(
                        "nothing-to-save",
                        Place.NOWHERE,
                        "The slot \"" + slot + "\" was left as it was, since " + why + "."),
                null);
    }

    /**
     * Replaces everything with a slot, in the background and then in one swap. A damaged one changes nothing. Its scenes
     * take up the edits that their files have had since, wherever play left things alone.
     */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> load(String slot) {
        return overlay.blocks("Loading the save " + slot) ? Overlay.ignored() : start(slot).future;
    }

    /** As {@link #load(String)}, for a save that is in no slot, such as one that a player has sent. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> loadFile(Path file) {
        return overlay.blocks("Loading the save " + file)
                ? Overlay.ignored()
                : start(() -> SaveFolder.read(file)).future;
    }

    /** As {@link #load(String)}, behind a fade. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> load(String slot, Fade fade) {
        return overlay.blocks("Loading the save " + slot)
                ? Overlay.ignored()
                : overlay.run(fade, covered -> start(slot).gatedBy(covered));
    }

    private Load start(String slot) {
        return start(() -> folder.read(slot));
    }

    private Load start(Supplier<SnapshotFile> read) {
        // Read in its turn among saves and deletions, whenever a worker gets round to the load.
        return snapshots.start(() -> queue.submit(read)::join, Snapshots.Lifecycle.RESTART, true);
    }

    /** The slots, newest first. It tries out each one that it has not seen before, at the cost of loading it. */
    public List<SaveSlot> list() {
        queue.pending().join();
        return folder.list(snapshots::check, queue.soundFiles);
    }

    /** Deletes a slot, after any save or load that was asked for earlier. False if there is none just now. */
    public boolean delete(String slot) {
        queue.pending().join();
        if (!sceneList.runner.isAwaited() && !queue.anyWaiting()) {
            return folder.delete(slot);
        }
        sceneList.runner.whenSettled(() -> {
            queue.await(() -> {
                background.inbox.whenDone(queue.submit(() -> folder.delete(slot)), (deleted, failure) -> {
                    if (failure != null) {
                        background.fail(new CompletableFuture<>(), failure);
                    }
                });
                return true;
            });
            queue.retryWaiting();
        });
        return folder.has(slot);
    }
}
