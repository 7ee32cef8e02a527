package dev.diorama.jmh.game;

import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.world.World;

/** The loops of the mixed level. */
public final class Play {
    /** What the loops have added up. */
    public int total;

    /** Takes the world, and now and then destroys. */
    @Each
    public void burn(World world, @Self long self, FuseRef fuse) {
        fuse.left(fuse.left() - 1);
        if (fuse.left() == 0) {
            world.destroy(self);
            total++;
        }
    }

    /** Reads another entity. */
    @Each
    public static void steer(World world, FollowView follow, PositionView position, VelocityRef velocity) {
        PositionView target = PositionView.of(world, follow.targetId());
        velocity.x((target.x() - position.x()) * follow.speed());
        velocity.y((target.y() - position.y()) * follow.speed());
    }

    /** Sums bits rather than floats, whose additions would wait for one another. */
    @Each(with = Velocity.class)
    public void sumPoses(WorldPose pose) {
        total += Float.floatToRawIntBits(pose.x()) + Float.floatToRawIntBits(pose.y());
    }
}
