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

/** Keeps the base scene's camera and HUD up to date. */
final class View implements GameSystem {
    private static final float NEWS_SECONDS = 2.5f;

    private final SceneManager scenes;

    View(SceneManager scenes, Signal<String> news) {
        this.scenes = scenes;
        news.connect(text -> show(scenes.world(), text, NEWS_SECONDS));
    }

    /** Shows a text for this moment, unless there is news. */
    static void hint(World world, String text) {
        if (HudRef.of(world).messageSeconds() <= 0.2f) {
            show(world, text, 0.2f);
        }
    }

    private static void show(World world, String text, float seconds) {
        HudRef hud = HudRef.of(world).messageSeconds(seconds);
        LabelRef.of(world, hud.messageId()).text(text);
    }

    @Override
    public void run(World world, float dt) {
        // Behind a fade the camera jumps, so that no level opens with a pan.
        ViewLoops.track(world, scenes.overlay().isTransitioning() ? 1 : Math.min(1, 6 * dt));

        PlayerView player = PlayerView.of(world);
        HudRef hud = HudRef.of(world);
        LabelRef.of(world, hud.heartsId()).text(gauge("@", "#", player.hearts(), Player.FULL_HEARTS));
        LabelRef.of(world, hud.embersId()).text(gauge("*", "+", player.embers(), Beacon.EMBERS));
        hud.messageSeconds(Math.max(0, hud.messageSeconds() - dt));
        world.setActive(hud.messageId(), hud.messageSeconds() > 0);
    }

    @Each
    static void track(CameraView camera, TransformRef eye, World world, float ease) {
        TransformView player = TransformView.of(world, world.singleton(Player.class));
        LevelView level = LevelView.of(world);
        eye.x(eye.x() + ease * (within(player.x(), camera.width(), level.width()) - eye.x()));
        eye.y(eye.y() + ease * (within(player.y(), camera.height(), level.height()) - eye.y()));
    }

    private static float within(float centre, float view, float level) {
        return Math.max(view / 2, Math.min(level - view / 2, centre));
    }

    private static String gauge(String full, String empty, int value, int most) {
        return full.repeat(Math.max(0, value)) + empty.repeat(Math.max(0, most - value));
    }
}
