package dev.diorama.tools.editor.model;

import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides when a tab gets a recovery generation and when it loses them. A failure here never stops an edit. */
final class Safekeeping {
    /** A generation that is due. Any thread may pack it, which is the slow part. */
    record Due(Document document, long change, Supplier<byte[]> packer) {}

    final List<RecoveryOffer> offers = new ArrayList<>();
    final Recovery store;

    /** Why the last attempt to keep something failed. */
    @Nullable
    Problem failure;

    private final Map<Document, String> names = new HashMap<>();

    /** The tabs whose newest generation is out of date, each with the number of its last change. */
    private final Map<Document, Long> behind = new LinkedHashMap<>();

    private long changes;

    Safekeeping(Disk disk) {
        store = new Recovery(disk);
        offers.addAll(store.offers());
    }

    /** Notes an edit, an undo or a save. Generations of a tab that has nothing unsaved go at once. */
    void changed(Document document) {
        if (document.history.dirtyScenes().isEmpty()) {
            forget(document);
        } else {
            behind.put(document, ++changes);
        }
    }

    List<Due> due() {
        List<Due> due = new ArrayList<>();
        behind.forEach((document, change) -> due.add(new Due(document, change, packerOf(document))));
        return due;
    }

    private static Supplier<byte[]> packerOf(Document document) {
        Function<String, byte[]> content = document.freeze();
        List<String> paths = document.unsavedPaths();
        Map<String, String> hashes = Map.copyOf(document.diskHashes);
        String own = document.path;
        boolean untitled = document.untitled;
        return () -> Recovery.pack(new Recovery.Contents(
                own,
                untitled,
                paths.stream()
                        .map(path -> new Draft(path, hashes.getOrDefault(path, Disk.ABSENT), content.apply(path)))
                        .toList()));
    }

    /** Writes a generation, unless its tab has been saved or closed meanwhile. Says whether {@link #failure} changed. */
    boolean keep(Due due, byte[] packed) {
        Problem before = failure;
        if (behind.containsKey(due.document())) {
            attempt(() -> {
                store.add(
                        names.computeIfAbsent(
                                due.document(), unused -> UUID.randomUUID().toString()),
                        packed);
                behind.remove(due.document(), due.change());
                failure = null;
            });
        }
        return (before == null) != (failure == null);
    }

    void forget(Document document) {
        behind.remove(document);
        String name = names.remove(document);
        if (name != null) {
            attempt(() -> store.discard(name));
        }
    }

    /** The tab goes on with the generations that it was restored from. */
    void adopt(Document document, RecoveryOffer offer) {
        names.put(document, offer.tab());
        offers.removeIf(each -> each.tab().equals(offer.tab()));
    }

    void decline(RecoveryOffer offer) {
        store.discard(offer.tab());
        offers.removeIf(each -> each.tab().equals(offer.tab()));
    }

    void rememberScene(Document document) {
        if (!document.untitled) {
            attempt(() -> store.rememberScene(document.path));
        }
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (ProblemException refusal) {
            failure = refusal.problem();
        }
    }
}
