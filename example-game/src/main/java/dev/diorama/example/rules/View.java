package dev.diorama.example.rules;

import dev.diorama.annotations.Each;
import dev.diorama.core.TransformRef;
import dev.diorama.core.TransformView;
import dev.diorama.example.traits.Beacon;
import dev.diorama.example.traits.CameraView;
import dev.diorama.example.traits.HudRef;
import dev.diorama.example.traits.LabelRef;
import dev.diorama.example.traits.LevelView;
import dev.diorama.example.traits.Player;
import dev.diorama.example.traits.PlayerView;
import dev.diorama.scene.GameSystem;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.Signal;
import dev.diorama.world.World;

/** Keeps the base scene's camera and HUD up to date. The editor may open a scene that lacks either, or a player. */
final class View implements GameSystem {
    static final float HINT_SECONDS = 0.2f;
    private static final float NEWS_SECONDS = 2.5f;

    private final SceneManager scenes;

    View(SceneManager scenes, Signal<String> news) {
        this.scenes = scenes;
        news.connect(text -> ViewLoops.show(scenes.world(), text, NEWS_SECONDS));
    }

    @Override
    public void run(World world, float dt) {
        // Behind a fade the camera jumps, so that no level opens with a pan.
        ViewLoops.track(world, scenes.overlay().isTransitioning() ? 1 : Math.min(1, 6 * dt));
        ViewLoops.fill(world, dt);
    }

    /** Shows a text, unless one that lasts longer is showing. */
    @Each
    static void show(HudRef hud, World world, String text, float seconds) {
        if (hud.messageSeconds() <= seconds) {
            hud.messageSeconds(seconds);
            write(world, hud.messageId(), text);
        }
    }

    @Each
    static void fill(HudRef hud, World world, float dt) {
        PlayerView player = PlayerView.find(world);
        if (player != null) {
            write(world, hud.heartsId(), gauge("@", "#", player.hearts(), Player.FULL_HEARTS));
            write(world, hud.embersId(), gauge("*", "+", player.embers(), Beacon.EMBERS));
        }
        if (hud.messageSeconds(Math.max(0, hud.messageSeconds() - dt)).messageSeconds() == 0) {
            write(world, hud.messageId(), "");
        }
    }

    @Each
    static void track(CameraView camera, TransformRef eye, World world, float ease) {
        TransformView player = TransformView.find(world, world.findSingleton(Player.class));
        LevelView level = LevelView.find(world);
        if (player != null && level != null) {
            eye.x(eye.x() + ease * (within(player.x(), camera.width(), level.width()) - eye.x()));
            eye.y(eye.y() + ease * (within(player.y(), camera.height(), level.height()) - eye.y()));
        }
    }

    private static float within(float centre, float view, float level) {
        return Math.max(view / 2, Math.min(level - view / 2, centre));
    }

    private static void write(World world, long entity, String text) {
        LabelRef label = LabelRef.find(world, entity);
        if (label != null) {
            label.text(text);
        }
    }

    private static String gauge(String full, String empty, int value, int most) {
        return full.repeat(Math.max(0, value)) + empty.repeat(Math.max(0, most - value));
    }
}
