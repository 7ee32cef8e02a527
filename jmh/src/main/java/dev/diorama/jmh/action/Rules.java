package dev.diorama.jmh.action;

import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.core.Transform;
import dev.diorama.core.TransformRef;
import dev.diorama.core.TransformView;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.jmh.action.Action.Burning;
import dev.diorama.jmh.action.Action.Enemy;
import dev.diorama.jmh.action.Action.Flashing;
import dev.diorama.jmh.action.Action.Knocked;
import dev.diorama.jmh.action.Action.Lifetime;
import dev.diorama.jmh.action.Action.Loot;
import dev.diorama.jmh.action.Action.Slowed;
import dev.diorama.jmh.action.Action.Sprite;
import dev.diorama.jmh.action.Action.Stunned;
import dev.diorama.world.World;

/** The game's loops in Diorama. */
final class Rules {
    private Rules() {}

    @Each
    static void walk(PlayerView player, TransformRef pose, Arena arena) {
        pose.x(arena.playerAt(player.number(), 0)).y(arena.playerAt(player.number(), 1));
    }

    @Each(without = Stunned.class)
    static void chase(World world, ChaseView chase, TransformView pose, MotionRef motion) {
        TransformView target = TransformView.of(world, chase.target());
        float dx = target.x() - pose.x();
        float dy = target.y() - pose.y();
        float speed = chase.speed() / (float) Math.sqrt(dx * dx + dy * dy + 1);
        motion.x(dx * speed).y(dy * speed);
    }

    @Each
    static void slow(World world, @Self long self, SlowedRef slowed, MotionRef motion) {
        motion.x(motion.x() / 2).y(motion.y() / 2);
        if (slowed.frames(slowed.frames() - 1).frames() == 0) {
            world.remove(self, Slowed.class);
        }
    }

    @Each
    static void stun(World world, @Self long self, StunnedRef stunned, MotionRef motion) {
        motion.x(0).y(0);
        if (stunned.frames(stunned.frames() - 1).frames() == 0) {
            world.remove(self, Stunned.class);
        }
    }

    @Each
    static void knock(World world, @Self long self, KnockedRef knocked, MotionRef motion) {
        motion.x(motion.x() + knocked.x()).y(motion.y() + knocked.y());
        if (knocked.frames(knocked.frames() - 1).frames() == 0) {
            world.remove(self, Knocked.class);
        }
    }

    @Each
    static void move(TransformRef pose, MotionView motion, float dt) {
        pose.x(pose.x() + motion.x() * dt).y(pose.y() + motion.y() * dt);
    }

    @Each(with = Enemy.class)
    static void confine(TransformRef pose, Arena arena) {
        pose.x(arena.inside(pose.x())).y(arena.inside(pose.y()));
    }

    @Each
    static void list(@Self long self, TransformView pose, HitboxView hitbox, Arena arena) {
        arena.list(self, pose.x(), pose.y(), hitbox.radius());
    }

    @Each
    static void hit(World world, @Self long self, BulletView bullet, TransformView pose, Arena arena) {
        int count = arena.findAt(pose.x(), pose.y());
        for (int at = 0; at < count; at++) {
            hurt(world, arena.found[at], bullet.damage(), bullet.effect());
        }
        if (count > 0) {
            world.destroy(self);
        }
    }

    private static void hurt(World world, long enemy, int damage, int effect) {
        ShieldRef shield = ShieldRef.find(world, enemy);
        int absorbed = shield == null ? 0 : Math.min(damage, shield.points());
        if (shield != null) {
            shield.points(shield.points() - absorbed);
        }
        LifeRef life = LifeRef.of(world, enemy);
        life.points(life.points() - damage + absorbed);
        world.set(enemy, new Flashing(Arena.FLASH_FRAMES));
        if (effect == 0 && !world.has(enemy, Burning.class)) {
            world.set(enemy, new Burning(Arena.EFFECT_FRAMES));
        } else if (effect == 1 && !world.has(enemy, Slowed.class)) {
            world.set(enemy, new Slowed(Arena.EFFECT_FRAMES));
        } else if (effect == 2 && !world.has(enemy, Stunned.class)) {
            world.set(enemy, new Stunned(Arena.EFFECT_FRAMES));
        } else if (effect == 3) {
            MotionView motion = MotionView.of(world, enemy);
            world.set(enemy, new Knocked(Arena.FLASH_FRAMES, -3 * motion.x(), -3 * motion.y()));
        }
    }

    @Each
    static void burn(World world, @Self long self, BurningRef burning, LifeRef life) {
        life.points(life.points() - 1);
        if (burning.frames(burning.frames() - 1).frames() == 0) {
            world.remove(self, Burning.class);
        }
    }

    @Each
    static void flash(World world, @Self long self, FlashingRef flashing) {
        if (flashing.frames(flashing.frames() - 1).frames() == 0) {
            world.remove(self, Flashing.class);
        }
    }

    @Each
    static void die(World world, @Self long self, LifeView life, EnemyView enemy, TransformView pose, Arena arena) {
        if (life.points() <= 0) {
            arena.fall(enemy.kind(), enemy.seed());
            world.spawn(
                    Transform.at(pose.x(), pose.y(), 0), new Loot(1), new Lifetime(Arena.LOOT_FRAMES), new Sprite(5));
            world.destroy(self);
        }
    }

    @Each
    static void regenerate(LifeRef life, RegenerationView regeneration) {
        life.points(Math.min(life.most(), life.points() + regeneration.points()));
    }

    @Each
    static void recharge(ShieldRef shield) {
        shield.points(Math.min(Arena.SHIELD, shield.points() + 1));
    }

    @Each
    static void expire(World world, @Self long self, LifetimeRef lifetime) {
        if (lifetime.frames(lifetime.frames() - 1).frames() == 0) {
            world.destroy(self);
        }
    }

    @Each
    static void spin(TransformRef pose, SpinView spin, float dt) {
        pose.rz(pose.rz() + spin.speed() * dt);
    }

    @Each
    static void animate(AnimationRef animation, SpriteRef sprite, float dt) {
        animation.seconds(animation.seconds() + dt);
        sprite.picture((int) (animation.seconds() * 12) % animation.pictures());
    }

    @Each
    static void draw(WorldPose pose, SpriteView sprite, Arena arena) {
        arena.draw(pose.x(), pose.y(), pose.angle(), sprite.picture());
    }
}
