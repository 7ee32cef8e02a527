package dev.diorama.scene;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Named save slots in a folder. A save holds what a whole {@link Snapshot} does. It replaces the slot only once it is
 * safely on disk, and everything here waits its turn behind earlier saves.
 */
public final class SaveGames {
    private final Backstage backstage;
    private final Snapshots snapshots;
    private final Overlay overlay;
    private final SaveQueue queue;
    private final SaveFolder folder;

    SaveGames(Backstage backstage, Snapshots snapshots, Overlay overlay, SaveQueue queue, Path folder) {
        this.backstage = backstage;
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

    /** Copies the world's columns now, and encodes and writes them in the background. */
    @CanIgnoreReturnValue
    public CompletableFuture<SaveSlot> save(String slot, String summary) {
        Snapshot snapshot = snapshots.take();
        Instant now = Instant.now();
        CompletableFuture<SaveSlot> result = new CompletableFuture<>();
        var unused = queue.submit(() -> {
            // Posted from inside the task, so that whoever has waited for the queue finds the outcome in the inbox.
            try {
                SaveSlot saved = folder.write(slot, summary, now, snapshot.file());
                backstage.inbox.post(() -> result.complete(saved));
            } catch (RuntimeException | Error failure) {
                backstage.inbox.post(() -> backstage.fail(result, failure));
            }
            return slot;
        });
        return result;
    }

    /** Replaces everything with a slot, in the background and then in one swap. A damaged one changes nothing. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> load(String slot) {
        return overlay.blocks("Loading the save " + slot) ? Overlay.ignored() : start(slot).future;
    }

    /** As {@link #load(String)}, behind a fade. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> load(String slot, Fade fade) {
        return overlay.blocks("Loading the save " + slot)
                ? Overlay.ignored()
                : overlay.run(fade, covered -> start(slot).gatedBy(covered));
    }

    private Load start(String slot) {
        // Read in its turn among saves and deletions, whenever a worker gets round to the load.
        return snapshots.start(queue.submit(() -> folder.read(slot))::join, Snapshots.Lifecycle.RESTART);
    }

    /** The slots, newest first. It reads only the start of each file. */
    public List<SaveSlot> list() {
        queue.pending().join();
        return folder.list();
    }

    /** Deletes a slot. False if there was none. */
    public boolean delete(String slot) {
        queue.pending().join();
        return folder.delete(slot);
    }
}
