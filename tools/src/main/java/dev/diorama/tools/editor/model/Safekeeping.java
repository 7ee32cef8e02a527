package dev.diorama.tools.editor.model;

import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.editor.recovery.Draft;
import dev.diorama.tools.editor.recovery.Generation;
import dev.diorama.tools.editor.recovery.Recovery;
import dev.diorama.tools.editor.recovery.RecoveryOffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides when a recovery generation is written and when they all go. A failure here never stops an edit. */
final class Safekeeping {
    /** A generation that is due. Any thread may make it, which is the slow part. */
    record Due(long change, Supplier<Generation> generation) {}

    final List<RecoveryOffer> offers = new ArrayList<>();
    final Recovery store;

    /** Why the last attempt to keep something failed. */
    @Nullable
    Problem failure;

    private final String run = UUID.randomUUID().toString();
    private final Workspace workspace;
    private final OpenFiles files;
    private final Tabs tabs;
    private long changes;

    /** The last change that a generation has, or that left nothing unsaved. */
    private long kept;

    private boolean hasGenerations;

    Safekeeping(Workspace workspace, Tabs tabs) {
        this.workspace = workspace;
        this.files = workspace.files;
        this.tabs = tabs;
        store = new Recovery(files.disk);
        offers.addAll(store.offers());
    }

    /** Notes an edit, an undo or a save. The generations go at once when nothing is unsaved. */
    void changed() {
        changes++;
        if (files.scenes().stream().noneMatch(files::isDirty)) {
            kept = changes;
            if (hasGenerations) {
                attempt(() -> store.discard(run));
            }
            hasGenerations = false;
        }
    }

    @Nullable
    Due due() {
        if (kept == changes) {
            return null;
        }
        Function<String, byte[]> content = workspace.freeze();
        Map<String, Supplier<Draft>> drafts = new LinkedHashMap<>();
        // A tab's own scene goes with that tab, even if it is also another's base.
        tabs.all.forEach(tab -> addDraft(drafts, tab, tab.own, content));
        tabs.all.forEach(tab -> tab.scenes.forEach(scene -> addDraft(drafts, tab, scene, content)));
        List<Generation.Moved> moves = new ArrayList<>();
        files.moves.routes.forEach((guid, route) -> moves.add(new Generation.Moved(
                guid,
                route.now().path,
                route.files().stream().map(scene -> scene.path).toList())));
        return drafts.isEmpty()
                ? null
                : new Due(
                        changes,
                        () -> new Generation(
                                drafts.values().stream().map(Supplier::get).toList(), moves));
    }

    private void addDraft(
            Map<String, Supplier<Draft>> drafts, Document tab, OpenScene scene, Function<String, byte[]> content) {
        if (files.isDirty(scene) || (scene.untitled && tabs.isDirty(tab))) {
            Draft bare = new Draft(scene.path, tab.own.path, scene.untitled, scene.prefab, scene.diskHash, new byte[0]);
            drafts.putIfAbsent(
                    bare.path(),
                    () -> new Draft(
                            bare.path(),
                            bare.tab(),
                            bare.untitled(),
                            bare.prefab(),
                            bare.diskHash(),
                            content.apply(bare.path())));
        }
    }

    /** Writes a generation, unless a newer one is there or all has been saved. Says whether {@link #failure} changed. */
    boolean keep(Due due, byte[] packed) {
        Problem before = failure;
        if (due.change() > kept) {
            attempt(() -> {
                hasGenerations = true;
                store.add(run, packed);
                kept = due.change();
                failure = null;
            });
        }
        return (before == null) != (failure == null);
    }

    /** Opens a generation's tabs, dirty, and gives the first. If that does not load, nothing changes. */
    Document restore(RecoveryOffer offer) {
        Generation generation = store.read(offer);
        for (Draft draft : generation.drafts()) {
            OpenScene open = files.at(draft.path());
            if (!draft.untitled() && open != null && files.isDirty(open)) {
                throw Refusals.of(
                        "unsaved-edits", draft.path() + " has newer unsaved edits. Save or discard them first.");
            }
        }
        List<Document> before = List.copyOf(tabs.all);
        Map<Document, Set<OpenScene>> held = new HashMap<>();
        before.forEach(tab -> held.put(tab, new LinkedHashSet<>(tab.scenes)));
        List<Runnable> takeBack = new ArrayList<>();
        Map<String, OpenScene> byPath = new HashMap<>();
        try {
            generation.drafts().forEach(draft -> byPath.put(draft.path(), sceneOf(draft, takeBack)));
            List<Document> opened = generation.drafts().stream()
                    .map(draft -> tabOf(draft, byPath))
                    .toList();
            workspace.show(opened.get(0));
            for (Generation.Moved moved : generation.moves()) {
                files.moves.routes.put(
                        moved.guid(),
                        new Moves.Route(
                                Objects.requireNonNull(byPath.get(moved.now())),
                                moved.files().stream().map(byPath::get).collect(Collectors.toUnmodifiableSet())));
            }
            byPath.values().forEach(scene -> scene.wasEdited = true);
            return opened.get(0);
        } catch (ProblemException broken) {
            takeBack.forEach(Runnable::run);
            tabs.all.retainAll(before);
            held.forEach((tab, scenes) -> tab.scenes.retainAll(scenes));
            tabs.release();
            throw broken;
        }
    }

    /** An untitled one takes whichever name is free. */
    private OpenScene sceneOf(Draft draft, List<Runnable> takeBack) {
        String path = draft.untitled() ? tabs.freePath() : draft.path();
        OpenScene scene = files.at(path);
        if (scene == null) {
            scene = files.add(new OpenScene(path, draft.diskHash(), draft.content()));
            scene.untitled = draft.untitled();
            scene.prefab = draft.prefab();
        } else {
            takeBack.add(scene.replace(draft.diskHash(), draft.content()));
        }
        scene.dirt.advance();
        scene.hold(draft.content());
        return scene;
    }

    private Document tabOf(Draft draft, Map<String, OpenScene> byPath) {
        OpenScene scene = Objects.requireNonNull(byPath.get(draft.path()));
        OpenScene own = byPath.get(draft.tab());
        if (own == null) {
            own = files.at(draft.tab()) != null || files.disk.exists(draft.tab()) ? files.scene(draft.tab()) : scene;
        }
        Document tab = tabs.at(own.path);
        tab = tab == null ? tabs.add(own) : tab;
        tab.scenes.add(scene);
        return tab;
    }

    /** Deletes a run's generations, or with {@code delete} false only stops offering them. */
    void withdraw(RecoveryOffer offer, boolean delete) {
        if (delete) {
            store.discard(offer.run());
        }
        offers.removeIf(each -> each.run().equals(offer.run()));
    }

    void rememberScene(Document document) {
        if (document.own.hasFile()) {
            attempt(() -> store.rememberScene(document.own.path));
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
