package dev.diorama.scene;

import dev.diorama.core.Time;
import dev.diorama.problem.Place;
import dev.diorama.serialize.Merge;
import dev.diorama.serialize.SnapshotFile;
import dev.diorama.serialize.StagedScene;
import dev.diorama.world.World;
import dev.diorama.world.storage.Owner;
import dev.diorama.world.storage.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One merge of a snapshot into the live world: read whole into a scratch world, then matched scene by scene. */
final class Restoration {
    private final Backstage backstage;
    private final Storage live;
    private final Clock clock;
    private final SnapshotFile file;
    private final Staging staging;
    /** By the staged scene's owner. */
    private final Map<Owner, Scene> targets = new HashMap<>();

    Restoration(Backstage backstage, Clock clock, SnapshotFile file) {
        this.backstage = backstage;
        this.live = backstage.storage;
        this.clock = clock;
        this.file = file;
        this.staging = new Staging(backstage, new Storage(live.registry, problem -> {}), () -> {});
        staging.prefabs.adoptFrom(live);
        SnapshotParts.stage(backstage, file, staging);
        staging.assemble();
        staging.cast.forEach(cast -> targets.put(cast.scene().owner(), targetOf(cast)));
    }

    /** The entities of a scene that is not loaded stay that scene's, so that it takes them back when it arrives. */
    private Scene targetOf(Staging.Cast cast) {
        Scene staged = cast.scene();
        for (Scene scene : backstage.roster.all()) {
            if (scene.guid().equals(staged.guid())) {
                return scene;
            }
        }
        return cast.role() == Scene.Role.PRIMARY || staged.path().isEmpty()
                ? backstage.roster.of(live.primary())
                : staged;
    }

    /** With {@code managed}, destroys and removes what the snapshot lacks. */
    Map<String, Long> run(@Nullable LongPredicate managed, boolean everything) {
        boolean whole = !file.header().has(Capture.FILTER);
        Predicate<String> scope = Capture.scopeOf(file.header(), live.registry);
        Merge merge = new Merge(
                live,
                staging.storage,
                owner -> Objects.requireNonNull(targets.get(owner)).owner(),
                new Merge.Authority(
                        entity -> managed != null && isCovered(entity) && managed.test(entity),
                        managed == null ? name -> false : scope,
                        scope,
                        whole,
                        whole && everything));
        live.beginStructuralChange();
        for (Staging.Cast cast : staging.cast) {
            Scene target = Objects.requireNonNull(targets.get(cast.scene().owner()));
            if (target == cast.scene()) {
                backstage.roster.departed.add(target);
            }
            StagedScene staged = Objects.requireNonNull(staging.staged(cast.scene()));
            staged.assets.forEach(asset -> staging.acquire(target, asset));
        }
        if (staging.world.findSingleton(Time.class) != World.NONE) {
            clock.dropFallback();
        }
        Map<String, Long> entities = merge.run();
        staging.warnings(List.of(), file.file()).stream()
                // A filter may well have left out a trait that another requires.
                .filter(problem -> whole || !problem.code().equals("missing-required-trait"))
                .forEach(backstage.problems::report);
        staging.assets.forEach(asset -> backstage.inbox.whenDone(asset, (missing, failure) -> {
            if (failure == null) {
                missing.forEach(each -> backstage.problems.report(each.problem(Place.of(file.file()))));
            }
        }));
        clock.ensureTime();
        return entities;
    }

    private boolean isCovered(long entity) {
        Scene scene = backstage.roster.of(live.owner(entity));
        return scene.state == Scene.State.UNLOADED || targets.containsValue(scene);
    }
}
