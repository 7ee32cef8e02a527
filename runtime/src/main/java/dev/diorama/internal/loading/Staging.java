package dev.diorama.internal.loading;

import dev.diorama.asset.MissingAsset;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.format.Resources.Resource;
import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.saving.Capture;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.Baseline;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.events.Hooks;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.updates.LevelUpdate;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.scene.LevelEdit;
import dev.diorama.scene.Scene;
import dev.diorama.world.HookCause;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Scenes being built beside the live world. A worker fills it, and the game thread swaps it in or discards it. */
public final class Staging {
    /**
     * A scene's place in the world once the load is through.
     *
     * @param role null for what is left of a scene that is not loaded
     */
    public record PlannedScene(
            LoadedScene scene,
            Scene.@Nullable Role role,
            @Nullable LoadedScene host,
            boolean locked,
            Scene.State state) {}

    public final World world;
    public final Storage storage;
    public final LoadFindings findings = new LoadFindings();
    public final PrefabLibrary prefabs;
    /** In the order that they will be listed. */
    public final List<PlannedScene> plan = new ArrayList<>();

    public final List<CompletableFuture<List<MissingAsset>>> assets = new ArrayList<>();
    /** By guid: what was remembered of each scene when it was read, which may be nothing. */
    final Map<String, List<SnapshotFile.Part>> memoriesUsed = new HashMap<>();

    /** For each scene that was read from a snapshot or from memory, where from. */
    public final Map<LoadedScene, SnapshotFile.Part> parts = new HashMap<>();

    /** For each scene that was saved or remembered, what it took up from its file. */
    public final Map<LoadedScene, LevelUpdate> updates = new LinkedHashMap<>();

    final AtomicInteger loaded = new AtomicInteger();
    final AtomicInteger total = new AtomicInteger();
    /** The scene that was asked for. */
    public @Nullable LoadedScene subject;
    /** What is being restored, if this is no load of files. */
    public @Nullable SnapshotFile snapshot;

    public final ProjectContext project;
    private final SceneList sceneList;
    private final Background background;
    private final SceneReader reader;
    private final IdentityHashMap<LoadedScene, StagedScene> read = new IdentityHashMap<>();

    /** {@code like} is the storage whose pages these must not overlap. */
    Staging(ProjectContext project, SceneList sceneList, Background background, Storage like, Runnable checkpoint) {
        this.project = project;
        this.sceneList = sceneList;
        this.background = background;
        this.storage = like.newStaging(sceneList.storage.problems);
        this.world = new World(storage);
        this.prefabs = new PrefabLibrary(project, findings);
        // The reader reports second singletons itself, with their places.
        this.reader = new SceneReader(
                prefabs, () -> storage.newStaging(problem -> {}), background.backgroundPool, checkpoint);
    }

    public LoadedScene nameless() {
        return sceneList.nameless(new Owner(""));
    }

    public LoadedScene read(SceneReader.Source source) {
        advance(total);
        try {
            StagedScene staged = reader.read(source);
            LoadedScene scene = new LoadedScene(sceneList, source.path(), staged.document);
            read.put(scene, staged);
            return scene;
        } finally {
            // Also on failure, since a load goes on without a subscene that is missing.
            advance(loaded);
        }
    }

    private void advance(AtomicInteger counter) {
        counter.incrementAndGet();
        background.inbox.wake();
    }

    /** Null for a scene that is kept rather than read. */
    public @Nullable StagedScene staged(LoadedScene scene) {
        return read.get(scene);
    }

    public List<StagedScene> allStaged() {
        List<StagedScene> all = new ArrayList<>();
        for (PlannedScene each : plan) {
            if (read.containsKey(each.scene())) {
                all.add(read.get(each.scene()));
            }
        }
        return all;
    }

    /** Joins the planned scenes into one world, with their references bound, and lets go of any other that was read. */
    public void assemble() {
        for (StagedScene staged : allStaged()) {
            staged.joinStaging(storage);
        }
        read.values().forEach(staged -> staged.storage().discard());
        storage.references.bind();
        if (subject != null) {
            storage.setPrimary(subject.owner());
        }
    }

    /** Does ahead of time all that the swap would otherwise stall on, and starts the assets loading. */
    void prepare(List<Owner> residents) {
        for (PlannedScene each : plan) {
            StagedScene staged = read.get(each.scene());
            if (staged != null) {
                staged.assets.forEach(asset -> acquire(each.scene(), asset));
                staged.clashes.search(residents);
                staged.clashes.searchMinted(storage);
                if (each.state() == Scene.State.SLEEPING) {
                    storage.parentLinks.setAsleep(each.scene().owner(), true);
                }
            }
        }
        SceneGraph.of(world).propagate();
        storage.guids.deriveAll();
        storage.unbinder.survey();
        // What was removed while a scene was being built is no news to the world that it joins.
        for (Page page : storage.pages) {
            if (page != null) {
                page.forgetRemovals();
            }
        }
    }

    public void acquire(LoadedScene scene, Resource asset) {
        if (sceneList.preloads(asset)) {
            advance(total);
            assets.add(scene.assets
                    .acquire(asset.type(), asset.reference())
                    .whenComplete((missing, failure) -> advance(loaded)));
        }
    }

    boolean isReady() {
        return loaded.get() == total.get()
                && (assets.isEmpty() || assets.stream().allMatch(CompletableFuture::isDone));
    }

    /** Each once. Call when ready. */
    public List<MissingAsset> missingAssets() {
        if (assets.isEmpty() && prefabs.missing().isEmpty()) {
            return List.of();
        }
        Set<MissingAsset> missing = new LinkedHashSet<>();
        for (String prefab : prefabs.missing()) {
            missing.add(
                    new MissingAsset("prefab", prefab, MissingAsset.Reason.UNRESOLVED, "No prefab has this id.", null));
        }
        assets.forEach(each -> missing.addAll(each.join()));
        return List.copyOf(missing);
    }

    /** What was found, with missing assets placed in {@code file}. */
    public List<Problem> warnings(List<MissingAsset> missing, String file) {
        ImportedSource imports = ImportedSource.of(prefabs.project.manifest().source());
        List<Problem> warnings = new ArrayList<>(findings.list());
        for (StagedScene staged : allStaged()) {
            warnings.addAll(imports.findingsIn(staged.file()));
            warnings.addAll(staged.findings.list());
        }
        for (MissingAsset asset : missing) {
            // A missing prefab has been reported at its entry.
            if (!asset.kind().equals("prefab")) {
                warnings.add(asset.problem(Place.of(file)));
            }
        }
        warnings.replaceAll(imports::traceBack);
        return List.copyOf(warnings);
    }

    /** Whether a target that the world lacks may well be in a scene that comes later. Call once these have joined. */
    Predicate<Guid> expectedTargets(LoadSettings options) {
        if (snapshot == null) {
            return target -> options.streamed;
        }
        if (!snapshot.header().has(Capture.WAITING)) {
            // Format 1 does not say, but there only a changed prefab can have taken a target away.
            boolean unchanged = allStaged().stream().allMatch(staged -> staged.changedPrefab() == null);
            return target -> unchanged;
        }
        // By what the world waits for, since the entry that named a target may have been set aside.
        Set<Guid> lost = new HashSet<>();
        sceneList.storage.references.forEachAwaited(lost::add);
        snapshot.header().path(Capture.WAITING).forEach(guid -> lost.remove(Guid.of(guid.asText())));
        updates.values().forEach(update -> lost.removeAll(update.awaited()));
        return target -> !lost.contains(target);
    }

    List<LevelEdit> edits() {
        List<LevelEdit> edits = new ArrayList<>();
        for (LevelUpdate update : updates.values()) {
            edits.addAll(update.edits());
        }
        return Collections.unmodifiableList(edits);
    }

    /** The files that its scenes were played from. */
    List<Baseline> baselines() {
        return read.keySet().stream()
                .map(scene -> scene.document.baseline)
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
    }

    /** Why each entity in these pages is there, once they have joined the live world. Null for any other. */
    Hooks.Causes causesOfArrival(Storage live, BitSet pages) {
        Set<Owner> restored = new HashSet<>();
        read.keySet().stream().filter(scene -> scene.restored).forEach(scene -> restored.add(scene.owner()));
        // These come as their file had them, so nothing that their hooks once made is with them.
        Set<Long> asAuthored =
                restored.isEmpty() ? Set.of() : Transients.in(live).all();
        // And these are new in their files.
        Map<Long, Set<String>> added = new HashMap<>();
        for (LevelEdit edit : edits()) {
            if (edit.kind() == LevelEdit.Kind.ADDED) {
                added.computeIfAbsent(live.guids.find(Guid.of(edit.entity())), unused -> new HashSet<>())
                        .add(edit.part());
            }
        }
        return (entity, trait) -> {
            if (!pages.get((int) entity >>> Page.SHIFT)) {
                return null;
            }
            Set<String> parts = added.isEmpty() ? null : added.get(entity);
            boolean isNew = parts != null
                    && (parts.contains("")
                            || parts.contains(live.registry.types().get(trait).name()));
            return restored.contains(live.owner(entity)) && !asAuthored.contains(entity) && !isNew
                    ? HookCause.RESTORED
                    : HookCause.LOADED;
        };
    }

    /** Gives back every page and asset. Any thread may call it, once the worker is done. */
    void discard() {
        storage.discard();
        read.forEach((scene, staged) -> {
            staged.storage().discard();
            scene.assets.release();
        });
    }
}
