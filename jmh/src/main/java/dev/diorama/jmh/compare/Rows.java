package dev.diorama.jmh.compare;

import static dev.diorama.jmh.compare.Effort.Kind.BRIEF;
import static dev.diorama.jmh.compare.Effort.Kind.BYTES;
import static dev.diorama.jmh.compare.Effort.Kind.COLD;
import static dev.diorama.jmh.compare.Effort.Kind.GAME;
import static dev.diorama.jmh.compare.Effort.Kind.HEAP;
import static dev.diorama.jmh.compare.Effort.Kind.LONG;
import static dev.diorama.jmh.compare.Effort.Kind.LONG_AND_VARIED;
import static dev.diorama.jmh.compare.Effort.Kind.LONG_STALL;
import static dev.diorama.jmh.compare.Effort.Kind.MEDIUM;
import static dev.diorama.jmh.compare.Effort.Kind.QUADRATIC;
import static dev.diorama.jmh.compare.Effort.Kind.SHORT_SHOT;
import static dev.diorama.jmh.compare.Effort.Kind.STALL;

import dev.diorama.jmh.action.GameFrame;
import dev.diorama.jmh.ecs.BareArrays;
import dev.diorama.jmh.ecs.Crowd;
import dev.diorama.jmh.ecs.EcsLibrary;
import dev.diorama.jmh.ecs.Iterate;
import dev.diorama.jmh.ecs.RandomAccess;
import dev.diorama.jmh.ecs.SpawnDestroy;
import dev.diorama.jmh.level.LevelLoops;
import dev.diorama.jmh.relations.Hunt;
import dev.diorama.jmh.scene.ArtemisFiles;
import dev.diorama.jmh.scene.FirstArtemisLevel;
import dev.diorama.jmh.scene.FirstScene;
import dev.diorama.jmh.scene.FirstSwap;
import dev.diorama.jmh.scene.Garbage;
import dev.diorama.jmh.scene.GoingBack;
import dev.diorama.jmh.scene.Instantiate;
import dev.diorama.jmh.scene.KryoLoad;
import dev.diorama.jmh.scene.Load;
import dev.diorama.jmh.scene.Packaged;
import dev.diorama.jmh.scene.PackagedLoad;
import dev.diorama.jmh.scene.Retained;
import dev.diorama.jmh.scene.Save;
import dev.diorama.jmh.scene.Stall;
import dev.diorama.jmh.tree.Propagate;
import dev.diorama.jmh.tree.TreeLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every row, with its floor and the benchmarks on each side. */
final class Rows {
    private static final String OURS = "Diorama";
    private static final String ARTEMIS = "artemis-odb";
    private static final String LIBRARY = "library";

    static final List<Row> ALL = Stream.of(play(), table(), copies(), figures())
            .flatMap(List::stream)
            .toList();

    private Rows() {}

    /** The rows that have one of these names, where {@code *} stands for any text. */
    static List<Row> matching(List<String> names) {
        for (String name : names) {
            if (ALL.stream().noneMatch(row -> matches(row, name))) {
                throw new IllegalArgumentException("There is no row \"" + name + "\". The rows are "
                        + ALL.stream().map(Row::name).collect(Collectors.joining(", ")) + ".");
            }
        }
        return ALL.stream()
                .filter(row -> names.stream().anyMatch(name -> matches(row, name)))
                .toList();
    }

    private static boolean matches(Row row, String name) {
        return row.name().matches(Pattern.quote(name).replace("*", "\\E.*\\Q"));
    }

    static double floor(String row) {
        return matching(List.of(row)).get(0).floor();
    }

    /** What a game does in each frame. */
    private static List<Row> play() {
        Trial frame = Trial.of(OURS, GameFrame.class, "frame", GAME);
        List<Row> rows = new ArrayList<>(List.of(
                besideArtemis("frame", 1.5, frame.sized(2000)), besideArtemis("frame-x10", 1.5, frame.sized(20_000))));
        rows.addAll(onLevel("loop-world", 1.3, "world"));
        rows.addAll(onLevel("loop-lookup", 0.8, "lookup"));
        rows.addAll(onLevel("query-lambda", 0.6, "lambda"));
        rows.addAll(onLevel("loop-pose", 0.8, "pose"));
        rows.addAll(onLevel("iterate-loaded", 2, "iterate"));
        rows.addAll(onLevel("sorted", 1, "sorted"));
        rows.addAll(onLevel("set-remove", 1.3, "setRemove"));
        rows.add(besideArtemis("relations", 2, Trial.of(OURS, Hunt.class, "frame", BRIEF)));
        return rows;
    }

    private static Row besideArtemis(String name, double floor, Trial work) {
        return new Row(
                name,
                Unit.MICROS,
                floor,
                work.with(LIBRARY, EcsLibrary.DIORAMA),
                List.of(work.named(ARTEMIS).with(LIBRARY, EcsLibrary.ARTEMIS)));
    }

    private static List<Row> onLevel(String name, double floor, String method) {
        Trial work = Trial.of(OURS, LevelLoops.class, method, BRIEF);
        List<Row> rows =
                List.of(ecs(name + "-2k", floor, work.sized(2000), new Trial[0]), ecs(name, floor, work, new Trial[0]));
        // Dominion has no hooks.
        return method.equals("setRemove")
                ? rows.stream().map(row -> row.without("Dominion")).toList()
                : rows;
    }

    private static List<Row> table() {
        Trial firstScene = Trial.of(OURS, FirstScene.class, "load", COLD);
        Trial firstOfPeer = Trial.of(ARTEMIS, FirstArtemisLevel.class, "load", COLD);
        Trial dense = iterate(Crowd.DENSE);
        Trial load = Trial.of(OURS, Load.class, "diorama", LONG_AND_VARIED);
        Trial swap = Trial.of(OURS, Stall.class, "longestUpdate", STALL).with("work", Stall.Work.SWAP);
        return List.of(
                ecs("iterate", 6, dense),
                new Row(
                        "iterate-floor",
                        Unit.NANOS_EACH,
                        0.6,
                        dense.with(LIBRARY, EcsLibrary.DIORAMA),
                        List.of(Trial.of("bare arrays", BareArrays.class, "move", BRIEF))),
                ecs("iterate-churned", 1.5, iterate(Crowd.CHURNED)),
                ecs("iterate-sparse", 0.5, iterate(Crowd.SPARSE)),
                ecs("iterate-scattered", 0.7, iterate(Crowd.SCATTERED)),
                structural("spawn-destroy", 2.5, SpawnDestroy.class, "cycle"),
                structural("add-remove", 2, RandomAccess.class, "addRemove"),
                ecs("get", 0.7, Trial.of(OURS, RandomAccess.class, "get", BRIEF)),
                tree("propagate-roots", Unit.NANOS_EACH, 1.3, "roots", TreeLibrary.DIORAMA),
                tree("propagate-all", Unit.NANOS_EACH, 1.3, "all", TreeLibrary.DIORAMA),
                tree("propagate-sparse", Unit.NANOS_EACH, 1.3, "sparse", TreeLibrary.DIORAMA),
                tree("propagate-threads", Unit.NANOS_EACH, 2.3, "all", TreeLibrary.DIORAMA_TWO_THREADS),
                tree("propagate-churn", Unit.MICROS, 1, "churn", TreeLibrary.DIORAMA),
                new Row(
                        "load",
                        Unit.NANOS_EACH,
                        1.2,
                        load.with("oneCore", true),
                        List.of(Trial.of(ARTEMIS, ArtemisFiles.class, "load", LONG_AND_VARIED))),
                new Row(
                        "save",
                        Unit.NANOS_EACH,
                        2.3,
                        files(Save.class).with("oneCore", true),
                        List.of(Trial.of(ARTEMIS, ArtemisFiles.class, "save", LONG))),
                new Row(
                        "load-floor",
                        Unit.NANOS_EACH,
                        0.45,
                        load,
                        List.of(Trial.of("Jackson skipping tokens", Load.class, "skipTokens", LONG))),
                new Row("first-scene-1k", Unit.MILLIS, 0, firstScene.sized(1000), List.of(firstOfPeer.sized(1000))),
                new Row("first-scene", Unit.MILLIS, 0, firstScene, List.of(firstOfPeer)),
                new Row("swap", Unit.MICROS, 500, swap, List.of(load.named("our blocking load"))),
                new Row(
                        "swap-flat",
                        Unit.MICROS,
                        0.2,
                        swap.atMillion(),
                        List.of(swap.sized(10_000).named("our stall at 10k"))),
                new Row(
                        "instantiate",
                        Unit.NANOS_EACH,
                        1,
                        Trial.of(OURS, Instantiate.class, "fromPrefab", BRIEF),
                        List.of(Trial.of("our spawn calls", Instantiate.class, "byHand", BRIEF))));
    }

    /** Cooked scenes and going back. */
    private static List<Row> copies() {
        Trial cooked = Trial.of(OURS, PackagedLoad.class, "oneCore", SHORT_SHOT);
        Trial mixed = cooked.with("level", Packaged.MIXED);
        Trial mixedJson = Trial.of("our JSON load", PackagedLoad.class, "oneCore", LONG)
                .with("level", Packaged.MIXED)
                .with("cooked", false);
        Trial first = Trial.of(OURS, PackagedLoad.class, "first", COLD);
        Trial firstJson = Trial.of("our JSON load", FirstScene.class, "load", COLD);
        List<Trial> kryo = List.of(goingBack("kryo", BRIEF).named("Kryo"));
        return List.of(
                new Row(
                        "load-cooked",
                        Unit.NANOS_EACH,
                        1.2,
                        cooked,
                        List.of(Trial.of("Kryo", KryoLoad.class, "load", SHORT_SHOT))),
                new Row("load-cooked-json", Unit.NANOS_EACH, 8, mixed, List.of(mixedJson)),
                new Row("first-scene-cooked-1k", Unit.MILLIS, 2, first.sized(1000), List.of(firstJson.sized(1000))),
                new Row("first-scene-cooked", Unit.MILLIS, 4, first, List.of(firstJson)),
                new Row("rollback", Unit.MICROS, 15, goingBack("rollback", BRIEF), kryo),
                new Row("apply", Unit.MICROS, 1, goingBack("apply", MEDIUM), kryo));
    }

    private static Trial goingBack(String method, Effort.Kind kind) {
        return Trial.of(OURS, GoingBack.class, method, kind).sized(10_000);
    }

    private static List<Row> figures() {
        return List.of(
                Row.figure("load-two-cores", Unit.NANOS_EACH, Trial.of(OURS, Load.class, "diorama", LONG_AND_VARIED)),
                Row.figure("save-two-cores", Unit.NANOS_EACH, files(Save.class)),
                Row.figure("stall-swap", Unit.MICROS, stall(Stall.Work.SWAP, LONG_STALL)),
                Row.figure("stall-first-swap", Unit.MICROS, Trial.of(OURS, FirstSwap.class, "latestFrame", COLD)),
                Row.figure("stall-hooks", Unit.MICROS, stall(Stall.Work.HOOKED_SWAP, LONG_STALL)),
                Row.figure("stall-join", Unit.MICROS, stall(Stall.Work.JOIN, LONG_STALL)),
                Row.figure("stall-save-game", Unit.MICROS, stall(Stall.Work.SAVE_GAME, LONG_STALL)),
                Row.figure("retained-two-traits", Unit.BYTES_EACH, Trial.of(OURS, Retained.class, "twoTraits", HEAP)),
                Row.figure("retained-level", Unit.BYTES_EACH, Trial.of(OURS, Retained.class, "level", HEAP)),
                Row.figure(
                        "retained-cells",
                        Unit.BYTES_EACH,
                        Trial.of(OURS, Retained.class, "cells", HEAP).sized(10_000)),
                garbage("garbage-loop", Garbage.Frame.LOOP),
                garbage("garbage-large-loop", Garbage.Frame.LARGE_LOOP),
                garbage("garbage-propagation", Garbage.Frame.PROPAGATION),
                garbage("garbage-streaming", Garbage.Frame.STREAMING),
                garbage("garbage-update", Garbage.Frame.WHOLE),
                Row.figure("garbage-rollback", Unit.BYTES, goingBack("garbage", BYTES)));
    }

    private static Trial iterate(Crowd crowd) {
        return Trial.of(OURS, Iterate.class, "move", BRIEF).with("crowd", crowd);
    }

    private static Trial files(Class<?> work) {
        return Trial.of(OURS, work, "diorama", LONG);
    }

    private static Trial stall(Stall.Work work, Effort.Kind kind) {
        return Trial.of(OURS, Stall.class, "latestFrame", kind).with("work", work);
    }

    private static Row garbage(String name, Garbage.Frame frame) {
        return Row.figure(
                name,
                Unit.BYTES,
                Trial.of(OURS, Garbage.class, "perFrame", BYTES).with("frame", frame));
    }

    private static Row ecs(String name, double floor, Trial work) {
        return ecs(name, floor, work, work.named("Ashley").with(LIBRARY, EcsLibrary.ASHLEY));
    }

    private static Row structural(String name, double floor, Class<?> type, String method) {
        Trial work = Trial.of(OURS, type, method, BRIEF);
        return ecs(
                name,
                floor,
                work,
                work.named("artemis-odb, pooled").with(LIBRARY, EcsLibrary.ARTEMIS_POOLED),
                Trial.of("Ashley", type, method, QUADRATIC).with(LIBRARY, EcsLibrary.ASHLEY));
    }

    private static Row ecs(String name, double floor, Trial work, Trial... more) {
        List<Trial> peers = new ArrayList<>(List.of(
                work.named("Dominion").with(LIBRARY, EcsLibrary.DOMINION),
                work.named("Fleks").with(LIBRARY, EcsLibrary.FLEKS),
                work.named(ARTEMIS).with(LIBRARY, EcsLibrary.ARTEMIS)));
        peers.addAll(List.of(more));
        return new Row(name, Unit.NANOS_EACH, floor, work.with(LIBRARY, EcsLibrary.DIORAMA), peers);
    }

    private static Row tree(String name, Unit unit, double floor, String method, TreeLibrary ours) {
        Trial work = Trial.of(OURS, Propagate.class, method, BRIEF);
        return new Row(
                name,
                unit,
                floor,
                work.with(LIBRARY, ours),
                List.of(
                        work.named("JOML tree").with(LIBRARY, TreeLibrary.JOML),
                        work.named("libGDX").with(LIBRARY, TreeLibrary.LIBGDX),
                        work.named("jME3").with(LIBRARY, TreeLibrary.JME3)));
    }
}
