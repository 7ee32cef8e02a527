package dev.diorama.asset;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One reference's place in the cache. Guarded by its {@link AssetGraph}, but for what lookups read. */
final class AssetSlot {
    final Key key;
    final AssetTable<?> table;
    /** The jobs that go on when the read in flight ends. */
    final List<Job> parked = new ArrayList<>();

    volatile @Nullable Upload current;
    volatile boolean dropped;
    /** The load under way, whose upload will replace the current one. */
    @Nullable
    Attempt attempt;
    /** Why the last attempt failed, if it did. */
    @Nullable
    MissingAsset failure;
    /** The files that attempts have read, by which a change on disk finds this slot. */
    Set<String> files = Set.of();

    record Key(String kind, String reference) {}

    AssetSlot(Key key, AssetTable<?> table) {
        this.key = key;
        this.table = table;
    }

    /** What the current upload and the coming one depend on. */
    List<AssetSlot> needs() {
        Upload upload = current;
        List<AssetSlot> held = upload == null ? List.of() : upload.needs;
        if (attempt == null || attempt.needs.isEmpty()) {
            return held;
        }
        List<AssetSlot> both = new ArrayList<>(attempt.needs);
        both.addAll(held);
        return both;
    }

    boolean isReading() {
        return attempt != null && attempt.decoded == null;
    }

    boolean isMissing() {
        return current == null && attempt == null;
    }

    @Nullable
    Object asset() {
        Upload upload = current;
        return upload == null ? null : upload.asset;
    }

    MissingAsset missing(MissingAsset.Reason reason, String message, @Nullable Throwable cause) {
        return new MissingAsset(key.kind(), key.reference(), reason, message, cause);
    }
}
