package dev.diorama.scene;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.diorama.asset.AssetManifest;
import dev.diorama.asset.MissingAsset;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.loading.Background;
import dev.diorama.internal.loading.Inbox;
import dev.diorama.internal.loading.Staging;
import dev.diorama.internal.loading.Stagings;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.internal.prefab.Instantiable;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.prefab.PrefabWriter;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.SceneAddress;
import dev.diorama.internal.scenes.SceneFiles;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.TraitType;
import dev.diorama.world.World;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Loads prefabs, and works with their instances. A prefab goes by its name under {@code prefabs/}, its guid, or a path
 * that ends in {@code .json}. A scene can stand in for one: its roots go under a container if there are several.
 */
public final class Prefabs {
    private final ProjectContext project;
    private final SceneList sceneList;
    private final Background background;
    private final Stagings stagings;
    private final SceneFiles files;
    private final Instances instances;

    /** The address of each prefab that the game may still hold. */
    private final Map<Prefab, String> held = new WeakHashMap<>();

    private int reloads;

    Prefabs(ProjectContext project, SceneList sceneList, Background background, Stagings stagings, SceneFiles files) {
        this.project = project;
        this.sceneList = sceneList;
        this.background = background;
        this.stagings = stagings;
        this.files = files;
        this.instances = new Instances(sceneList.storage);
    }

    /** Compiles a prefab and loads its assets in the background. {@link SceneManager#await} blocks on it. */
    public CompletableFuture<Prefab> load(String prefab) {
        return read(prefab, loaded -> held.put(loaded, prefab));
    }

    /**
     * Reads the file of every open {@link Prefab} again, for the instances that are made from then on. One whose file no
     * longer loads stays as it is, with a finding. Hot reload calls this.
     */
    @CanIgnoreReturnValue
    public CompletableFuture<Void> reload() {
        int turn = ++reloads;
        held.keySet().removeIf(prefab -> prefab.closed);
        List<CompletableFuture<?>> reads = new ArrayList<>();
        new HashMap<>(held)
                .forEach((prefab, address) ->
                        reads.add(read(address, fresh -> {}).handle((fresh, failure) -> {
                            if (fresh != null && turn == reloads) {
                                prefab.take(fresh);
                            } else if (fresh != null) {
                                fresh.close();
                            } else if (Inbox.unwrap(failure) instanceof ProblemException broken) {
                                sceneList.storage.problems.report(broken.problem());
                            }
                            return prefab;
                        })));
        return CompletableFuture.allOf(reads.toArray(new CompletableFuture<?>[0]));
    }

    private CompletableFuture<Prefab> read(String prefab, Consumer<Prefab> first) {
        CompletableFuture<Prefab> result = background.promise();
        Staging staging = stagings.scratch();
        LoadedScene holder = sceneList.nameless(new Owner(""));
        CompletableFuture<Instantiable> ready = CompletableFuture.supplyAsync(
                        () -> compile(staging, prefab), background.workers)
                .thenCompose(instantiable -> {
                    instantiable.assets().forEach(asset -> staging.acquire(holder, asset));
                    return CompletableFuture.allOf(staging.assets.toArray(new CompletableFuture<?>[0]))
                            .thenApply(nothing -> instantiable);
                });
        background.inbox.whenDone(ready, (instantiable, failure) -> {
            if (failure != null) {
                holder.assets.release();
                background.fail(result, failure);
                return;
            }
            List<MissingAsset> missing = staging.missingAssets();
            staging.warnings(missing, prefab).forEach(sceneList.storage.problems::report);
            Prefab loaded = new Prefab(sceneList, instantiable, holder.assets, missing);
            first.accept(loaded);
            if (!result.complete(loaded)) {
                holder.assets.release();
            }
        });
        return result;
    }

    private Instantiable compile(Staging staging, String address) {
        AssetManifest manifest = project.manifest();
        String path = SceneAddress.findPrefab(manifest, address);
        if (!AssetPaths.isScene(path)) {
            return staging.prefabs.at(path);
        }
        LoadedScene scene = staging.read(
                new SceneReader.Source(path, () -> project.documents().open(path)));
        StagedScene staged = Objects.requireNonNull(staging.staged(scene));
        staged.findings.list().forEach(staging.findings::report);
        return Instantiable.of(staged, scene.name());
    }

    /** Loads a prefab, makes one instance and gives its root. It is cancelled if the level is left meanwhile. */
    @CanIgnoreReturnValue
    public CompletableFuture<Long> instantiate(String prefab, Placement placement) {
        CompletableFuture<Long> result = background.promise();
        LoadedScene level = sceneList.of(sceneList.storage.primary());
        background.inbox.whenDone(load(prefab), (loaded, failure) -> {
            if (failure != null) {
                background.fail(result, failure);
                return;
            }
            try (loaded) {
                if (placement.parent == World.NONE
                        && placement.scene == null
                        && level.owner() != sceneList.storage.primary()) {
                    result.cancel(false);
                } else if (!result.isDone()) {
                    result.complete(loaded.instantiate(placement));
                }
            } catch (RuntimeException refusal) {
                background.fail(result, refusal);
            }
        });
        return result;
    }

    /** The root of the outermost instance that the entity is a member of, or {@link World#NONE}. */
    public long rootOf(long entity) {
        return instances.rootOf(entity);
    }

    /**
     * An instance's member, or {@link World#NONE} if it is gone.
     *
     * @param localIds the member's, after those of the nested rows that lead to it
     */
    public long member(long root, int... localIds) {
        return instances.member(
                root, Arrays.stream(localIds).mapToObj(Integer::toString).collect(Collectors.joining(".")));
    }

    /** Whether a save would write this field of a member: it is marked, or it differs from the prefab. */
    public boolean isOverridden(long member, Class<? extends Record> trait, String field) {
        return instances.overridesOf(member).path(nameOf(trait, field)).has(field);
    }

    /** Makes a field an override even while it equals the prefab's, so that it keeps its value if that changes. */
    public void markOverridden(long member, Class<? extends Record> trait, String field) {
        instances.mark(member, nameOf(trait, field), field);
    }

    /** Gives a field of a member the prefab's value again, and drops its mark. */
    public void revert(long member, Class<? extends Record> trait, String field) {
        instances.revert(member, nameOf(trait, field), field);
    }

    private String nameOf(Class<?> trait, String field) {
        TraitType<?> type = project.traits().types().get(project.traits().indexOf(trait));
        int index = type.fields().indexOf(field);
        if (index < 0 || !type.fields().name(index).equals(field)) {
            throw new IllegalArgumentException(type + " has no saved field \"" + field + "\".");
        }
        return type.name();
    }

    /**
     * Writes a subtree as the prefab at a path in the project, and gives its guid. Over an existing prefab, the guid and
     * the localIds stay. Saving an instance over its own prefab applies its overrides, which it then no longer has.
     */
    public String save(long root, String path) {
        PrefabWriter writer =
                PrefabWriter.over(sceneList.storage, project, root, Files.exists(files.fileOf(path)) ? path : null);
        byte[] content = JsonTrees.print(writer.write(path, sceneList.of(sceneList.storage.owner(root)).document));
        files.write(files.fileOf(path), out -> out.write(content));
        writer.relink(() -> new PrefabLibrary(project, new LoadFindings()).at(path));
        return writer.guid();
    }
}
