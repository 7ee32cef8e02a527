package dev.diorama.example.rules;

import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.example.traits.FollowRef;
import dev.diorama.example.traits.FollowView;
import dev.diorama.example.traits.Player;
import dev.diorama.example.traits.Shade;
import dev.diorama.example.traits.ShadeView;
import dev.diorama.example.traits.VelocityRef;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.scene.GameSystem;
import dev.diorama.world.World;
import org.joml.Vector3f;

/** The enemies. They come in file, each behind the one before, so one flash seldom gets them all. */
final class Shades implements GameSystem {
    private static final float FLASH_REACH = 2.6f;
    private static final float TOUCH = 0.8f;

    private final Keeper keeper;
    private final Vector3f way = new Vector3f();

    Shades(Keeper keeper) {
        this.keeper = keeper;
    }

    @Override
    public void run(World world, float dt) {
        ShadesLoops.notice(world, this);
        ShadesLoops.follow(world, this);
        ShadesLoops.meet(world, this);
    }

    @Each
    void notice(ShadeView shade, FollowRef follow, WorldPose pose, World world) {
        boolean hasLeader = world.has(follow.targetId(), Shade.class);
        if (!hasLeader && keeper.isWithin(shade.sight(), pose)) {
            follow.targetId(world.singleton(Player.class)).gap(0);
        } else if (!hasLeader && !keeper.isWithin(2 * shade.sight(), pose)) {
            follow.targetId(World.NONE);
        }
    }

    @Each
    void follow(FollowView follow, WorldPose pose, VelocityRef velocity, World world) {
        way.zero();
        if (world.isAlive(follow.targetId())) {
            SceneGraph.of(world).worldPosition(follow.targetId(), way).sub(pose.x(), pose.y(), way.z);
        }
        float pace = way.length() > follow.gap() ? follow.speed() / way.length() : 0;
        velocity.x(way.x * pace).y(way.y * pace);
    }

    @Each(with = Shade.class)
    void meet(@Self long shade, WorldPose pose, World world) {
        if (keeper.isFlashing() && keeper.isWithin(FLASH_REACH, pose)) {
            keeper.burn(shade, pose);
        } else if (keeper.isWithin(TOUCH, pose)) {
            keeper.hurt();
        }
    }
}
