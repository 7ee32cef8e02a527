package dev.diorama.example.rules;

import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.core.TransformView;
import dev.diorama.example.traits.FleetingRef;
import dev.diorama.example.traits.LightRef;
import dev.diorama.example.traits.Player;
import dev.diorama.example.traits.PlayerRef;
import dev.diorama.example.traits.SpriteRef;
import dev.diorama.example.traits.VelocityRef;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.scene.GameSystem;
import dev.diorama.scene.Placement;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.Signal;
import dev.diorama.world.World;
import org.joml.Vector2f;

/** The player: walking, flashing the lantern and being hurt. */
final class Keeper implements GameSystem {
    private static final float RECHARGE_SECONDS = 1.2f;
    private static final float SHIELD_SECONDS = 1.5f;

    final Vector2f heading = new Vector2f();
    boolean wantsFlash;

    private final SceneManager scenes;
    private final Signal<String> news;
    private final Vector2f position = new Vector2f();
    private boolean flashing;

    Keeper(SceneManager scenes, Signal<String> news) {
        this.scenes = scenes;
        this.news = news;
    }

    @Override
    public void run(World world, float dt) {
        // With no player, nothing is near.
        position.set(Float.POSITIVE_INFINITY);
        KeeperLoops.walk(world, this);
        KeeperLoops.shine(world, this, dt);
        KeeperLoops.expire(world, dt);
    }

    @Each
    void walk(PlayerRef player, TransformView transform, VelocityRef velocity, SpriteRef sprite) {
        position.set(transform.x(), transform.y());
        float pace = player.speed() / Math.max(1, heading.length());
        velocity.x(heading.x * pace).y(heading.y * pace);
        sprite.region(player.shield() > 0 ? "keeper-hurt" : heading.length() > 0 ? "keeper-walk" : "keeper");
        sprite.mirrored(heading.x == 0 ? sprite.mirrored() : heading.x < 0);
    }

    @Each
    void shine(PlayerRef player, LightRef light, float dt) {
        flashing = wantsFlash && player.recharge() == 0;
        wantsFlash = false;
        player.recharge(flashing ? RECHARGE_SECONDS : Math.max(0, player.recharge() - dt));
        player.shield(Math.max(0, player.shield() - dt));
        // It flares, gutters, and then grows back as it charges.
        float spent = player.recharge() / RECHARGE_SECONDS;
        boolean flaring = spent > 0.85f;
        light.radius(flaring ? 8 : 5.5f - 4 * spent).color(flaring ? 0xfff0c0 : 0x905424);
    }

    @Each
    static void expire(@Self long entity, FleetingRef fleeting, World world, float dt) {
        if (fleeting.seconds(fleeting.seconds() - dt).seconds() <= 0) {
            world.destroy(entity);
        }
    }

    boolean isWithin(float distance, WorldPose of) {
        return position.distance(of.x(), of.y()) < distance;
    }

    boolean isFlashing() {
        return flashing;
    }

    void hurt() {
        PlayerRef player = PlayerRef.of(scenes.world());
        if (player.shield() > 0 || player.hearts() == 0) {
            return;
        }
        player.hearts(player.hearts() - 1).shield(SHIELD_SECONDS);
        news.emit(player.hearts() > 0 ? "A shade's touch chills you." : "Your lantern goes out.");
        if (player.hearts() == 0) {
            scenes.loadAdditive("menus/lost");
        }
    }

    /** Destroys an entity in a shower of sparks. */
    void burn(long entity, WorldPose at) {
        String sparks = scenes.world().get(Player.class).sparks();
        scenes.prefabs().instantiate(sparks, Placement.at(at.x(), at.y(), at.z()));
        scenes.world().destroy(entity);
    }
}
