package dev.diorama.example;

import dev.diorama.core.TransformView;
import dev.diorama.example.rules.Game;
import dev.diorama.example.traits.Level;
import dev.diorama.example.traits.Player;
import dev.diorama.example.traits.Shade;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.Query;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.joml.Vector2f;
import org.joml.Vector3f;

/** Plays the game with the controls that a person has, and tells what happens. */
final class Walkthrough {
    private static final float FRAME_SECONDS = 1 / 60f;
    private static final int PATIENCE_FRAMES = 60 * 30;

    private final Game game;
    private final SceneManager scenes;
    private final World world;
    private final Query shades;
    private final Consumer<String> out;

    Walkthrough(Game game, Consumer<String> out) {
        this.game = game;
        this.out = out;
        scenes = game.scenes();
        world = scenes.world();
        shades = world.query(Shade.class);
        game.news().connect(news -> out.accept("  " + news));
    }

    /** From the start to a save at the mouth of the crypt. */
    void playToSave() {
        report("Start");
        walk(12, 8.6f);
        leave(12, 2);
        walk(6.5f, 8.5f, 30.5f, 8.5f, 30.5f, 13.6f, 30.5f, 8.5f);
        report("Across the marsh");
        walk(45.5f, 8.5f, 45.5f, 4.4f, 45.5f, 8.5f, 52.5f, 8.5f);
        report("Among the graves");
        game.togglePause();
        until("the menu to open", game::isStopped);
        report("Paused");
        game.togglePause();
        until("the menu to close", () -> !game.isStopped());
        leave(52.5f, 14);
        scenes.await(game.quickSave());
        walk(12, 6.5f);
        out.accept("Standing among the shades, with no flash");
        game.steer(0, 0);
        until("the shades to win", game::isStopped);
    }

    /** From that save to the end. */
    void playFromSave() {
        CompletableFuture<?> loaded = game.quickLoad();
        until("the save to load", loaded::isDone);
        loaded.join();
        report("Back at the save");
        walk(12, 6.5f);
        headFor(12, 6.5f, () -> fromNearestShade().length() > 7);
        walk(12, 8.5f, 9, 8.5f, 5.4f, 8.5f, 12, 8.5f, 12.5f, 11, 12.5f, 16.6f, 12.5f, 11, 12, 4);
        leave(12, 1);
        walk(52.5f, 8.5f, 70, 8.5f);
        headFor(73.5f, 9.5f, game::isStopped);
        report("The end");
    }

    /** Walks through points, given as x and y in turn. */
    void walk(float... route) {
        for (int at = 0; at < route.length; at += 2) {
            float x = route[at];
            float y = route[at + 1];
            headFor(x, y, () -> position().distance(x, y) < 0.1f);
        }
    }

    /** Walks into the door at a point, and waits for the next level. */
    void leave(float x, float y) {
        headFor(x, y, game::isStopped);
        int frames = until("the fade to end", () -> !game.isStopped());
        report("Through a door, in " + frames + " frames");
    }

    private void headFor(float x, float y, BooleanSupplier there) {
        until("the way to " + x + ", " + y, () -> {
            Vector2f fromShade = fromNearestShade();
            boolean charged = world.get(Player.class).recharge() == 0;
            Vector2f way = !charged && fromShade.length() < 2.2f ? fromShade : new Vector2f(x, y).sub(position());
            game.steer(10 * way.x, 10 * way.y);
            if (fromShade.length() < 1.8f) {
                game.flash();
            }
            return there.getAsBoolean();
        });
        game.steer(0, 0);
    }

    private Vector2f fromNearestShade() {
        return Arrays.stream(shades.toArray())
                .mapToObj(shade -> scenes.graph().worldPosition(shade, new Vector3f()))
                .map(shade -> position().sub(shade.x, shade.y))
                .min(Comparator.comparingDouble(Vector2f::length))
                .orElse(new Vector2f(Float.MAX_VALUE));
    }

    private Vector2f position() {
        TransformView player = TransformView.of(world, world.singleton(Player.class));
        return new Vector2f(player.x(), player.y());
    }

    /** Runs frames until something holds, and counts them. */
    private int until(String what, BooleanSupplier done) {
        int frames = 0;
        for (; !done.getAsBoolean(); frames++) {
            if (frames == PATIENCE_FRAMES) {
                throw new IllegalStateException("Gave up on " + what + ", at " + position() + ".");
            }
            frame();
        }
        return frames;
    }

    /** Frames go on during a load but take no game time, so that a slow disk tells the same story as a fast one. */
    private void frame() {
        scenes.update(FRAME_SECONDS);
        boolean fading = scenes.overlay().isTransitioning() && scenes.overlay().opacity() < 1;
        while (!fading && scenes.isLoading()) {
            LockSupport.parkNanos(200_000);
            scenes.update(0);
        }
    }

    private void report(String moment) {
        Player player = world.get(Player.class);
        out.accept(moment + ": " + world.get(Level.class).title() + " Hearts " + player.hearts() + ", embers "
                + player.embers() + ", scenes "
                + scenes.loadedScenes().stream().map(Scene::name).sorted().toList());
    }
}
