package dev.diorama.asset;

import dev.diorama.trait.AssetLookup;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The slots of one kind, and its loader once one is registered. */
final class AssetTable<A> implements AssetLookup<A> {
    final Map<String, AssetSlot> slots = new ConcurrentHashMap<>();
    volatile @Nullable AssetLoader<?, A> registered;

    AssetLoader<?, A> loader() {
        return Objects.requireNonNull(registered);
    }

    @Override
    public @Nullable A find(String reference, @Nullable Object[] memo, int row) {
        if (memo[row] instanceof AssetSlot slot
                && slot.table == this
                && !slot.dropped
                && slot.key.reference().equals(reference)) {
            return assetOf(slot);
        }
        AssetSlot slot = reference.isEmpty() ? null : slots.get(reference);
        memo[row] = slot;
        return assetOf(slot);
    }

    @SuppressWarnings("unchecked") // Only this table's loader fills its slots.
    @Nullable
    A assetOf(@Nullable AssetSlot slot) {
        return slot == null ? null : (A) slot.asset();
    }
}
