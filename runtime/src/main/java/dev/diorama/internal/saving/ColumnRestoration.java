package dev.diorama.internal.saving;

import dev.diorama.core.Time;
import dev.diorama.core.Transient;
import dev.diorama.internal.format.Resources;
import dev.diorama.internal.loading.Background;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.scenes.Clock;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.Merge;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.write.AssetReferences;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Merges a snapshot straight from its copy of the columns. That takes the very scenes that it was taken with: across a
 * door, what goes where is for a {@link Restoration} to decide.
 */
public final class ColumnRestoration {
    private ColumnRestoration() {}

    public static boolean fits(Capture capture, SceneList sceneList) {
        if (capture.sceneList != sceneList
                || capture.header.has(Capture.FILTER)
                || !capture.loaded.equals(sceneList.loaded())
                || !new HashSet<>(sceneList.all()).containsAll(capture.scenes)
                || !capture.remembered.equals(sceneList.remembered.all())
                || sceneList.departed.stream()
                        .anyMatch(scene -> scene.onItsOwn
                                || (!capture.scenes.contains(scene)
                                        && sceneList.storage.holdings.hasAny(scene.owner())))) {
            return false;
        }
        // One that must be made again comes as its file had it, which its columns no longer say.
        Transients saved = Transients.in(capture.copy);
        Transients now =
                saved.all().size() == saved.unsaved.size() ? Transients.NONE : Transients.in(sceneList.storage);
        return saved.all().stream()
                .allMatch(entity -> saved.unsaved.contains(entity)
                        || now.contains(sceneList.storage.guids.find(capture.copy.guids.of(entity))));
    }

    /** {@code restoreClock} is null unless the snapshot is to put everything back. */
    public static Merge run(
            Capture capture,
            Background background,
            Clock clock,
            @Nullable LongPredicate managed,
            @Nullable Runnable restoreClock) {
        Storage live = capture.sceneList.storage;
        Merge merge = new Merge(
                live,
                capture.copy,
                owner -> owner,
                new Merge.Authority(managed, trait -> managed != null, trait -> true, true, restoreClock != null));
        live.beginStructuralChange();
        int held = live.hooks.hold();
        try {
            live.guids.avoidGuidsFrom(capture.header.path(Capture.GUID_ROUND).asLong());
            long time = capture.copy.traits.singleton(live.registry.indexOf(Time.class));
            if (time != 0 && !capture.copy.traits.has(time, live.registry.indexOf(Transient.class))) {
                clock.dropFallback();
            }
            merge.run();
            clock.ensureTime();
            if (restoreClock != null) {
                restoreRest(capture);
                restoreClock.run();
            }
            acquireAssets(capture, background);
        } finally {
            live.hooks.release(held);
        }
        live.references.stripDue();
        return merge;
    }

    private static void restoreRest(Capture capture) {
        capture.sceneList.storage.spawner.skipTo(capture.nextOrder);
        capture.sceneList.origins.addAll(capture.header.path(Capture.ORIGINS));
        for (int at = 0; at < capture.scenes.size(); at++) {
            capture.scenes.get(at).document.baseline = capture.documents.get(at).baseline;
        }
    }

    private static void acquireAssets(Capture capture, Background background) {
        Map<Owner, Set<Resources.Resource>> byScene = new LinkedHashMap<>();
        AssetReferences.ofAll(
                capture.copy,
                entity -> AssetReferences.into(
                        byScene.computeIfAbsent(capture.copy.owner(entity), unused -> new LinkedHashSet<>())));
        byScene.forEach((owner, assets) -> assets.stream()
                .filter(asset -> capture.sceneList.preloads(asset))
                .forEach(asset -> Restoration.reportIfMissing(
                        capture.sceneList.of(owner).assets.acquire(asset.type(), asset.reference()),
                        capture.sceneList,
                        background,
                        "snapshot")));
    }
}
