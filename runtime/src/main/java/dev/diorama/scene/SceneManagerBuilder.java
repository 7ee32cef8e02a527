package dev.diorama.scene;

import dev.diorama.asset.AssetKind;
import dev.diorama.asset.AssetLoader;
import dev.diorama.asset.AssetManifest;
import dev.diorama.asset.AssetSource;
import dev.diorama.asset.Assets;
import dev.diorama.core.CoreTraits;
import dev.diorama.importing.SceneImporter;
import dev.diorama.internal.Facades;
import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.internal.loading.Background;
import dev.diorama.internal.loading.GuardedSource;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.problem.ProblemListener;
import dev.diorama.trait.MigrationStep;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.trait.TraitSet;
import dev.diorama.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sets up a {@link SceneManager}. */
public final class SceneManagerBuilder {
    private final AssetSource source;
    private final List<TraitSet> traits = new ArrayList<>(List.of(CoreTraits.ALL));
    private final List<MigrationStep> steps = new ArrayList<>();
    private final List<Consumer<Assets>> loaders = new ArrayList<>();
    private final List<SceneImporter> importers = new ArrayList<>();
    private ProblemListener problems = ProblemListener.logging();
    private @Nullable Executor workers;
    private boolean remembersLevels;
    private Duration uploadBudget = Duration.ofMillis(4);

    SceneManagerBuilder(AssetSource source) {
        this.source = source;
    }

    SceneManagerBuilder(AssetSource source, ProjectContext like) {
        this(source);
        traits.add(new TraitSet("the first manager", like.traits().types()));
        steps.addAll(like.migrations().steps());
    }

    /** Registers modules of traits, such as {@code GameTraits.ALL}. The built-in ones always are. */
    public SceneManagerBuilder traits(TraitSet... modules) {
        traits.addAll(List.of(modules));
        return this;
    }

    /** Registers steps that bring the game's own traits in older files up to date. */
    public SceneManagerBuilder migrations(MigrationStep... gameSteps) {
        return migrations(List.of(gameSteps));
    }

    /** The same for a list of steps. */
    public SceneManagerBuilder migrations(List<? extends MigrationStep> gameSteps) {
        steps.addAll(gameSteps);
        return this;
    }

    /** Lets another program's files be scenes, such as with {@code Tiled.MAPS}, and registers the traits that they get. */
    public SceneManagerBuilder importer(SceneImporter importer) {
        importers.add(importer);
        return traits(importer.traits());
    }

    /** Registers the loader for a kind of asset. Kinds that have none are not loaded. */
    public <A> SceneManagerBuilder loader(AssetKind<A> kind, AssetLoader<?, A> loader) {
        loaders.add(assets -> assets.register(kind, loader));
        return this;
    }

    /** Makes every primary scene {@linkplain Scene#setRemembersChanges remember its changes} when it is left. */
    public SceneManagerBuilder rememberChanges() {
        remembersLevels = true;
        return this;
    }

    /** Sends findings here instead of to the log. It is called on the game thread. */
    public SceneManagerBuilder problems(ProblemListener listener) {
        problems = listener;
        return this;
    }

    /** Does background work here instead of on a few threads of Diorama's own. */
    public SceneManagerBuilder workers(Executor executor) {
        workers = executor;
        return this;
    }

    /** How long each frame may spend on the game-thread half of assets; 4 ms unless set. */
    public SceneManagerBuilder uploadBudget(Duration budget) {
        uploadBudget = budget;
        return this;
    }

    /** Makes the manager, with an empty world. */
    public SceneManager build() {
        TraitRegistry registry = TraitRegistry.of(traits);
        Migrations migrations = new Migrations(steps, registry);
        AssetSource files = source instanceof ImportedSource && importers.isEmpty()
                ? source
                : GuardedSource.layered(source, importers, registry, migrations);
        ProjectContext project = new ProjectContext(registry, new AssetManifest(files), migrations);
        World world = new World(registry, problems);
        ProblemListener guarded = Facades.inside(world).problems;
        Background background = new Background(workers != null ? workers : defaultWorkers(), guarded);
        Assets assets = new Assets(project.manifest(), background.workers, background.inbox::wake, guarded);
        loaders.forEach(loader -> loader.accept(assets));
        SceneList sceneList = new SceneList(world, assets);
        sceneList.remembersLevels = remembersLevels;

        return new SceneManager(project, sceneList, background, uploadBudget.toNanos());
    }

    /** Its threads end when idle, so it needs no shutting down. One core is left to the game where there are several. */
    private static Executor defaultWorkers() {
        int threads = Math.max(2, Runtime.getRuntime().availableProcessors() - 1);
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(threads, threads, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread worker = new Thread(task, "diorama-worker");
                    worker.setDaemon(true);
                    return worker;
                });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
