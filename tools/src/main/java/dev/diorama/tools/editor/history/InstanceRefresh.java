package dev.diorama.tools.editor.history;

import dev.diorama.internal.Facades;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.image.EntityEdits;
import dev.diorama.tools.editor.image.EntityImage;
import dev.diorama.tools.editor.model.Drafts;
import dev.diorama.tools.editor.model.Workspace;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Brings a tab's instances up to date with their prefabs' files. The loader expands the tab's content in a scratch
 * world, and the instances that came out differently are carried over, so nothing else in the tab or the game is touched.
 */
public final class InstanceRefresh {
    private InstanceRefresh() {}

    /** Whether some prefab that both have has other content. */
    public static boolean differ(Map<String, byte[]> some, Map<String, byte[]> others) {
        return some.entrySet().stream()
                .anyMatch(prefab ->
                        !Arrays.equals(prefab.getValue(), others.getOrDefault(prefab.getKey(), prefab.getValue())));
    }

    /**
     * Runs as part of a transaction.
     *
     * @param alsoRoot unless it is none, is carried over although its prefab is the current one
     * @param prefabs by path, content to take in place of today's
     */
    public static void run(Transaction tx, long alsoRoot, Map<String, byte[]> prefabs) {
        Map<String, byte[]> contents = new HashMap<>(prefabs);
        tx.scenes.loadedScenes().forEach(scene -> contents.put(scene.path(), tx.scenes.toJson(scene)));
        try (SceneManager scratch = Workspace.headless(tx.scenes, new Drafts(tx.workspace.source(), contents))) {
            scratch.loadNow(tx.workspace.primary().path());
            World fresh = scratch.world();
            EntityEdits freshEdits = new EntityEdits(Facades.inside(fresh));
            Set<String> guids = new LinkedHashSet<>();
            Facades.inside(tx.world).forEach(entity -> {
                long twin = fresh.findByGuid(tx.world.guid(entity));
                String hash = freshEdits.prefabHash(twin);
                // An instance whose prefab has gone stays as it is, which saves as the same entry.
                if (!hash.isEmpty() && (entity == alsoRoot || !hash.equals(tx.edits.prefabHash(entity)))) {
                    Arrays.stream(tx.edits.reachOf(entity)).forEach(each -> guids.add(tx.world.guid(each)));
                    Arrays.stream(freshEdits.reachOf(twin)).forEach(each -> guids.add(fresh.guid(each)));
                }
            });
            long[] stale = Transaction.living(tx.world, guids);
            tx.watch(stale);
            tx.expect(guids);
            Map<String, EntityImage> from = tx.images().take(stale);
            Map<String, EntityImage> to = tx.workspace.keys().images(scratch).take(Transaction.living(fresh, guids));
            to.replaceAll((guid, image) -> image.orderedAs(from.getOrDefault(guid, image)));
            tx.images().apply(from, to);
        }
    }
}
