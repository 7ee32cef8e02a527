package dev.diorama.scene;

import dev.diorama.core.Persistent;
import dev.diorama.core.Time;
import dev.diorama.problem.Place;
import dev.diorama.serialize.Merge;
import dev.diorama.serialize.SnapshotFile;
import dev.diorama.world.World;
import dev.diorama.world.storage.LongList;
import dev.diorama.world.storage.Owner;
import dev.diorama.world.storage.Storage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One merge of a snapshot into the live world: read whole into a scratch world, then matched scene by scene. */
final class Restoration {
    private final Backstage backstage;
    private final Storage live;
    private final SnapshotFile file;
    private final boolean whole;
    private final Staging staging;
    private final Merge merge;

    /** Null unless the snapshot is to put everything back. */
    private final @Nullable Rewind rewind;

    /** By the staged scene's owner. */
    private final Map<Owner, Scene> targets = new HashMap<>();

    /** The live scenes of which the snapshot has more than what was carried out of them. */
    private final Set<Owner> covered = new HashSet<>();

    /** Live entities that stay as they are, although the snapshot has them. */
    private final Set<Long> left = new HashSet<>();

    /** Reads the snapshot and changes nothing. With {@code managed}, the run destroys and removes what it lacks. */
    Restoration(
            Backstage backstage,
            Ownership ownership,
            SnapshotFile file,
            @Nullable LongPredicate managed,
            boolean everything) {
        this.backstage = backstage;
        this.live = backstage.storage;
        this.file = file;
        this.whole = !file.header().has(Capture.FILTER);
        this.staging = Staging.scratch(backstage);
        staging.prefabs.adoptFrom(live);
        SnapshotParts.stage(backstage, file, staging, part -> part.text("path"));
        Rewind rewinding = whole && everything ? new Rewind(backstage, ownership, file, staging) : null;
        this.rewind = rewinding;
        staging.assemble();
        matchScenes();
        if (rewinding != null) {
            rewinding.takeOutWhatIsRemembered();
        } else {
            leaveWhatAMemoryWouldLose();
        }
        Predicate<String> scope = Capture.scopeOf(file.header(), live.registry);
        LongPredicate destroys = entity -> managed != null
                && !left.contains(entity)
                && (covered.contains(live.owner(entity)) || (rewinding != null && rewinding.destroys(entity)))
                && managed.test(entity);
        this.merge = new Merge(
                live,
                staging.storage,
                owner -> Objects.requireNonNull(targets.get(owner)).owner(),
                new Merge.Authority(
                        destroys, managed == null ? name -> false : scope, scope, whole, rewinding != null));
    }

    /** The entities of a scene that is not loaded stay that scene's, so that it takes them back when it arrives. */
    private void matchScenes() {
        Map<String, Scene> present = new HashMap<>();
        backstage.roster.all().forEach(scene -> present.put(keyOf(scene), scene));
        for (Staging.Cast cast : staging.cast) {
            Scene target = present.computeIfAbsent(keyOf(cast.scene()), unused -> cast.scene());
            targets.put(cast.scene().owner(), target);
            if (target.state == Scene.State.UNLOADED
                    || !SnapshotParts.isCarried(Objects.requireNonNull(staging.parts.get(cast.scene())))) {
                covered.add(target.owner());
            }
        }
    }

    /** What was made before any load is in a scene with no path, and no guid that would survive being written. */
    private static String keyOf(Scene scene) {
        return scene.path().isEmpty() ? "" : scene.guid();
    }

    /** An entity that went back to a scene which is only remembered would be in no memory, and go at the next door. */
    private void leaveWhatAMemoryWouldLose() {
        LongList staying = new LongList();
        targets.forEach((owner, target) -> {
            if (target.state == Scene.State.UNLOADED
                    && !backstage.roster.remembered.of(target.guid()).isEmpty()) {
                for (long entity : staging.storage.holdings.entitiesOf(owner)) {
                    long twin = live.guids.find(staging.storage.guids.of(entity));
                    if (twin != World.NONE && live.owner(twin) != target.owner() && !staging.isCarried(entity)) {
                        staying.add(entity);
                        Arrays.stream(live.family.subtree(twin)).forEach(left::add);
                    }
                }
            }
        });
        staging.leaveOut(staying.toArray());
    }

    /** Makes the changes, and gives the snapshot's entities by guid. */
    Map<String, Long> run(Clock clock, Runnable restoreClock) {
        live.beginStructuralChange();
        int held = live.hooks.hold();
        Map<String, Long> entities;
        try {
            staging.cast.forEach(this::prepareTarget);
            if (staging.world.findSingleton(Time.class) != World.NONE) {
                clock.dropFallback();
            }
            if (rewind != null) {
                rewind.run(covered, merge.matched());
            }
            spareScenesThatItLacks();
            entities = merge.run();
            clock.ensureTime();
            if (rewind != null) {
                rewind.finish();
                restoreClock.run();
            }
        } finally {
            live.hooks.release(held);
        }
        report();
        return entities;
    }

    private void prepareTarget(Staging.Cast cast) {
        Scene staged = cast.scene();
        Scene target = Objects.requireNonNull(targets.get(staged.owner()));
        if (!staging.storage.holdings.hasAny(staged.owner())) {
            return;
        }
        if (target.state == Scene.State.UNLOADED) {
            if (!backstage.roster.departed.contains(target)) {
                backstage.roster.departed.add(target);
            }
            int persistent = live.registry.indexOf(Persistent.class);
            target.onItsOwn |= staging.storage.holdings.rootsWithout(persistent, List.of(staged.owner())).length > 0;
        }
        Objects.requireNonNull(staging.staged(staged)).assets.forEach(asset -> staging.acquire(target, asset));
    }

    /** What a loaded scene that the snapshot lacks has put under an entity of the snapshot stays in it when that entity goes back elsewhere. */
    private void spareScenesThatItLacks() {
        for (long entity : merge.matched()) {
            if (live.isAlive(entity)
                    && !covered.contains(live.owner(entity))
                    && backstage.roster.away(live.owner(entity)) == null
                    && merge.destinationOf(entity) != live.owner(entity)) {
                for (long child : live.family.children(entity)) {
                    if (live.isAlive(child) && !merge.matched().contains(child) && !live.isMember(child)) {
                        backstage.graph.setParent(child, World.NONE);
                    }
                }
            }
        }
    }

    private void report() {
        staging.warnings(List.of(), file.file()).stream()
                // A filter may well have left out a trait that another requires.
                .filter(problem -> whole || !problem.code().equals("missing-required-trait"))
                .forEach(backstage.problems::report);
        staging.assets.forEach(asset -> backstage.inbox.whenDone(asset, (missing, failure) -> {
            if (failure == null) {
                missing.forEach(each -> backstage.problems.report(each.problem(Place.of(file.file()))));
            }
        }));
    }
}
