package dev.diorama.asset;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Drives the uploads of some slots and of all that they depend on, then says what is missing. */
final class Job {
    final List<AssetSlot> asked;
    /** What was asked for, and the dependents that a replaced asset has outdated since. */
    final List<AssetSlot> roots;

    final boolean isReload;
    /** The slots to upload next, dependencies first. */
    final Deque<AssetSlot> plan = new ArrayDeque<>();

    final CompletableFuture<List<MissingAsset>> done = new CompletableFuture<>();

    Job(List<AssetSlot> asked, boolean isReload) {
        this.asked = asked;
        this.roots = new ArrayList<>(asked);
        this.isReload = isReload;
    }

    /** For a load, what has no asset; for a reload, what had to keep its old one. */
    List<MissingAsset> failures() {
        List<MissingAsset> failures = new ArrayList<>();
        for (AssetSlot slot : isReload ? roots : DependencyWalk.dependenciesFirst(asked)) {
            if (slot.failure != null && (slot.current != null) == isReload && !failures.contains(slot.failure)) {
                failures.add(slot.failure);
            }
        }
        return List.copyOf(failures);
    }
}
