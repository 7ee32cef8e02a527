package dev.diorama.rollback;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.asset.AssetSource;
import dev.diorama.core.PrefabInstance;
import dev.diorama.core.Tags;
import dev.diorama.core.Time;
import dev.diorama.core.Transform;
import dev.diorama.core.TransformRef;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.scene.Prefab;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.Filter;
import dev.diorama.world.Query;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plays the arena. Whatever the library decides, such as the order of a loop or a new handle, goes into its trace. */
final class Match implements AutoCloseable {
    private static final String LEVEL = IntStream.range(0, 40)
            .mapToObj(at ->
                    "{'guid':'rock%d','traits':{'Transform':{'x':%d},'Hull':{'points':9},'Hunter':{'preyId':'rock%d'}}}"
                            .formatted(at, at, at + 1))
            .collect(Collectors.joining(",", "{'id':'arena','version':12,'entities':[", "]}"));
    private static final String SHIP = """
            {'id':'ship','version':2,'entities':[
             {'localId':1,'traits':{'Transform':{},'Drift':{'x':1},'Hull':{'points':3}}},
             {'localId':2,'traits':{'EntityAttributes':{'parentId':1},'Transform':{'y':1},'Cargo':{}}}]}""";

    final SceneManager scenes;
    final World world;

    /** What add hooks have made and remove hooks have yet to free. */
    final Set<Object> bodies = new HashSet<>();

    long trace;

    private final Prefab ship;
    private final Query all;
    private final List<Query> watchers = new ArrayList<>();
    private Random input = new Random(0);

    Match(long guidSeed, boolean withHooks) {
        scenes = SceneManager.builder(AssetSource.of(Map.of(
                        "scenes/arena.scene.json", LEVEL.replace('\'', '"'),
                        "scenes/hud.scene.json", "{\"version\":12,\"entities\":[]}",
                        "prefabs/ship.prefab.json", SHIP.replace('\'', '"'))))
                .traits(ArenaTraits.ALL)
                .problems(problem -> assertThat(problem.code()).isEqualTo("dangling-reference"))
                .build();
        world = scenes.world();
        world.seedGuids(guidSeed);
        if (withHooks) {
            world.onAdd(Arena.Hull.class, entity -> {
                Object body = new Object();
                bodies.add(body);
                HullRef.of(world, entity).body(body);
            });
            world.onRemove(
                    Arena.Hull.class,
                    (entity, old) -> assertThat(bodies.remove(old.body())).isTrue());
        }
        ship = scenes.await(scenes.prefabs().load("ship"));
        scenes.loadNow("arena");
        all = world.query(Filter.all().none(Time.class).includingInactive());
        watchers.add(world.query(Filter.all().changed(Arena.Hull.class)));
        watchers.add(world.query(Filter.all().added(Arena.Drift.class)));
        scenes.systems().add((unused, dt) -> act());
        scenes.systems().group("step").fixedStep(0.007f, 8).add((unused, dt) -> MatchLoops.drift(world, dt));
        scenes.systems().group("late").add((unused, dt) -> watch());
    }

    /** Runs a frame, in which all that happens follows from the input. */
    void play(long frameInput) {
        input = new Random(frameInput);
        trace = 0;
        scenes.update(1 / 60f);
    }

    @Each(parallel = true)
    static void drift(TransformRef pose, DriftRef drift, float dt) {
        drift.age(drift.age() + 1);
        pose.x(pose.x() + drift.x() * dt * drift.age()).rz(pose.rz() + drift.y() * dt);
    }

    @Each
    static void burn(@Self long entity, SparkRef spark, World world) {
        if (spark.fuse(spark.fuse() - 1).fuse() < 0) {
            world.destroy(entity);
        }
    }

    @Each
    static void see(@Self long entity, WorldPose pose, Match match) {
        match.note(entity + Float.floatToIntBits(pose.x()) + 7L * Float.floatToIntBits(pose.y()));
    }

    @Each(removed = Arena.Hull.class)
    static void mourn(@Self long entity, Match match) {
        match.note(entity);
    }

    void note(long value) {
        trace = trace * 31 + value;
    }

    private void watch() {
        MatchLoops.burn(world);
        MatchLoops.see(world, this);
        if (input.nextInt(3) == 0) {
            MatchLoops.mourn(world, this);
            watchers.forEach(query -> query.forEach(this::note));
        }
        all.forEachSorted(entity -> entity % 3, this::note);
        Arrays.stream(scenes.graph().findByTag("red")).forEach(this::note);
        note(world.get(Time.class).frame());
    }

    private void act() {
        for (int turn = input.nextInt(12); turn > 0; turn--) {
            long[] living = all.toArray();
            long[] lasting = Arrays.stream(living)
                    .filter(entity -> !world.has(entity, Arena.Spark.class))
                    .toArray();
            long[] among = input.nextInt(5) == 0 ? living : lasting;
            if (among.length == 0) {
                ship.instantiate();
            } else {
                act(among[input.nextInt(among.length)], among[input.nextInt(among.length)]);
            }
        }
    }

    private void act(long entity, long other) {
        SceneGraph graph = scenes.graph();
        switch (input.nextInt(20)) {
            case 0, 1 -> note(ship.instantiate());
            case 2 -> world.destroy(entity);
            case 3 -> note(world.spawnChild(entity, Transform.at(1, 2, 0), new Arena.Drift(1, 1, 0)));
            case 4 -> world.set(entity, new Arena.Hull(input.nextInt(9), null));
            case 5 ->
                world.remove(
                        entity,
                        List.of(Arena.Hull.class, Arena.Drift.class, Transform.class)
                                .get(input.nextInt(3)));
            case 6 -> world.setActive(entity, input.nextInt(3) > 0);
            case 7, 8 -> {
                if (Arrays.stream(graph.subtree(entity)).noneMatch(below -> below == other)) {
                    graph.setParent(entity, other);
                }
            }
            case 9 -> world.set(entity, new Arena.Hunter(other, Set.of(other)));
            case 10 -> world.set(entity, new Arena.Tether(other));
            case 11 -> world.set(entity, new Tags(input.nextBoolean() ? List.of("red") : List.of()));
            case 12 -> {
                if (world.has(entity, Arena.Cargo.class)) {
                    CargoRef.of(world, entity)
                            .goods(Map.of("ore", input.nextInt(9)))
                            .log()
                            .append('x');
                }
            }
            case 13 -> {
                String guid = "rock" + input.nextInt(60);
                if (world.findByGuid(guid) == World.NONE && !world.has(entity, PrefabInstance.class)) {
                    world.setGuid(entity, guid);
                }
            }
            case 14 -> {
                note(world.findByGuid(world.guid(entity)));
                Arrays.stream(world.referrers(entity, Arena.Hunter.class)).forEach(this::note);
            }
            case 15 -> {
                // Enough, now and then, to fill pages and to leave them empty again.
                for (int sparks = input.nextInt(12) == 0 ? 3000 : 40, fuse = input.nextInt(5); sparks > 0; sparks--) {
                    note(world.spawn(new Arena.Spark(fuse)));
                }
            }
            case 16 -> world.set(entity, Transform.at(input.nextInt(9), 1, 0));
            default -> note(world.spawn(Transform.at(0, 0, 0), new Arena.Hull(1, null)));
        }
    }

    @Override
    public void close() {
        scenes.close();
    }
}
