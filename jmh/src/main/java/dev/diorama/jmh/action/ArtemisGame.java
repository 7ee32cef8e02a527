package dev.diorama.jmh.action;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.EntitySubscription;
import com.artemis.WorldConfiguration;
import com.artemis.annotations.SkipWire;
import com.artemis.utils.IntBag;
import com.badlogic.gdx.math.MathUtils;
import dev.diorama.jmh.action.Components.Animation;
import dev.diorama.jmh.action.Components.Bounty;
import dev.diorama.jmh.action.Components.Bullet;
import dev.diorama.jmh.action.Components.Burning;
import dev.diorama.jmh.action.Components.Chase;
import dev.diorama.jmh.action.Components.Enemy;
import dev.diorama.jmh.action.Components.Flashing;
import dev.diorama.jmh.action.Components.Hitbox;
import dev.diorama.jmh.action.Components.Knocked;
import dev.diorama.jmh.action.Components.Life;
import dev.diorama.jmh.action.Components.Lifetime;
import dev.diorama.jmh.action.Components.Motion;
import dev.diorama.jmh.action.Components.Parent;
import dev.diorama.jmh.action.Components.Player;
import dev.diorama.jmh.action.Components.Pose;
import dev.diorama.jmh.action.Components.Regeneration;
import dev.diorama.jmh.action.Components.Shield;
import dev.diorama.jmh.action.Components.Slowed;
import dev.diorama.jmh.action.Components.Spin;
import dev.diorama.jmh.action.Components.Sprite;
import dev.diorama.jmh.action.Components.Stunned;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;

/**
 * The same game in artemis-odb, each system a plain loop over its subscription. Two more keep world poses, in 2D and only
 * for what moves.
 */
final class ArtemisGame extends ArtemisWorld implements Runnable {
    /** A world takes one system of each class, so each use is a subclass. */
    @SkipWire
    private abstract static class Pass extends BaseEntitySystem {
        private final ObjIntConsumer<int[]> loop;

        Pass(Aspect.Builder aspect, ObjIntConsumer<int[]> loop) {
            super(aspect);
            this.loop = loop;
        }

        @Override
        protected void processSystem() {
            loop.accept(
                    subscription.getEntities().getData(),
                    subscription.getEntities().size());
        }
    }

    private record Hooks(IntConsumer added, IntConsumer gone) implements EntitySubscription.SubscriptionListener {
        @Override
        public void inserted(IntBag entities) {
            for (int at = 0; at < entities.size(); at++) {
                added.accept(entities.get(at));
            }
        }

        @Override
        public void removed(IntBag entities) {
            for (int at = 0; at < entities.size(); at++) {
                gone.accept(entities.get(at));
            }
        }
    }

    ArtemisGame(Arena arena) {
        super(arena);
        WorldConfiguration systems = new WorldConfiguration();
        systems.setSystem(new Pass(all(Player.class), this::walk) {});
        systems.setSystem(new Pass(all(Chase.class).exclude(List.of(Stunned.class)), this::chase) {});
        systems.setSystem(new Pass(all(Slowed.class), this::slow) {});
        systems.setSystem(new Pass(all(Stunned.class), this::stun) {});
        systems.setSystem(new Pass(all(Knocked.class), this::knock) {});
        systems.setSystem(new Pass(all(Motion.class), this::move) {});
        systems.setSystem(new Pass(all(Enemy.class), this::confine) {});
        systems.setSystem(new Pass(all(Player.class), (ids, size) -> fire()) {});
        systems.setSystem(new Pass(all(Hitbox.class), this::list) {});
        systems.setSystem(new Pass(all(Bullet.class), this::hit) {});
        systems.setSystem(new Pass(all(Burning.class), this::burn) {});
        systems.setSystem(new Pass(all(Flashing.class), this::flash) {});
        systems.setSystem(new Pass(all(Life.class), this::die) {});
        systems.setSystem(new Pass(all(Regeneration.class), this::regenerate) {});
        systems.setSystem(new Pass(all(Shield.class), this::recharge) {});
        systems.setSystem(new Pass(all(Player.class), (ids, size) -> respawn()) {});
        systems.setSystem(new Pass(all(Lifetime.class), this::expire) {});
        systems.setSystem(new Pass(all(Spin.class), this::spin) {});
        systems.setSystem(new Pass(all(Animation.class), this::animate) {});
        systems.setSystem(new Pass(all(Motion.class), this::placeRoots) {});
        systems.setSystem(new Pass(all(Parent.class), this::placeChildren) {});
        systems.setSystem(new Pass(all(Sprite.class), this::draw) {});
        open(systems);
        hook(Bullet.class, new Hooks(entity -> arena.bulletsAlive++, entity -> arena.bulletsAlive--));
        hook(Bounty.class, new Hooks(entity -> {}, entity -> arena.score += bounties.get(entity).points));
        for (Class<? extends Component> effect : List.of(Burning.class, Slowed.class, Stunned.class)) {
            hook(effect, new Hooks(entity -> arena.effectsAlive++, entity -> arena.effectsAlive--));
        }
    }

    private static Aspect.Builder all(Class<? extends Component> type) {
        return Aspect.all(List.of(type));
    }

    private void hook(Class<? extends Component> type, Hooks hooks) {
        world.getAspectSubscriptionManager().get(all(type)).addSubscriptionListener(hooks);
    }

    @Override
    public void run() {
        world.process();
    }

    private void walk(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Pose pose = poses.get(entity);
            int number = players.get(entity).number;
            pose.x = pose.worldX = arena.playerAt(number, 0);
            pose.y = pose.worldY = arena.playerAt(number, 1);
        }
    }

    private void chase(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Chase chase = chases.get(entity);
            Pose pose = poses.get(entity);
            Pose target = poses.get(chase.target);
            float dx = target.x - pose.x;
            float dy = target.y - pose.y;
            float speed = chase.speed / (float) Math.sqrt(dx * dx + dy * dy + 1);
            Motion motion = motions.get(entity);
            motion.x = dx * speed;
            motion.y = dy * speed;
        }
    }

    private void slow(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Motion motion = motions.get(entity);
            motion.x /= 2;
            motion.y /= 2;
            if (--sloweds.get(entity).frames == 0) {
                sloweds.remove(entity);
            }
        }
    }

    private void stun(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Motion motion = motions.get(entity);
            motion.x = 0;
            motion.y = 0;
            if (--stunneds.get(entity).frames == 0) {
                stunneds.remove(entity);
            }
        }
    }

    private void knock(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Motion motion = motions.get(entity);
            Knocked knocked = knockeds.get(entity);
            motion.x += knocked.x;
            motion.y += knocked.y;
            if (--knocked.frames == 0) {
                knockeds.remove(entity);
            }
        }
    }

    private void move(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Pose pose = poses.get(entity);
            Motion motion = motions.get(entity);
            pose.x += motion.x * Arena.DT;
            pose.y += motion.y * Arena.DT;
        }
    }

    private void confine(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Pose pose = poses.get(entity);
            pose.x = arena.inside(pose.x);
            pose.y = arena.inside(pose.y);
        }
    }

    private void fire() {
        for (int missing = arena.bullets - arena.bulletsAlive; missing > 0; missing--) {
            int shot = arena.shots++;
            float aimX = Arena.chance(shot, 8) - 0.5f;
            float aimY = Arena.chance(shot, 9) - 0.5f;
            float speed = Arena.BULLET_SPEED / (float) Math.sqrt(aimX * aimX + aimY * aimY + 1e-6f);
            int fired = spawnBullet(poses.get(shot % arena.players));
            motions.get(fired).x = aimX * speed;
            motions.get(fired).y = aimY * speed;
            bullets.get(fired).effect = Arena.pick(shot, 10, 4);
        }
    }

    private void list(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Pose pose = poses.get(entity);
            arena.list(entity, pose.x, pose.y, hitboxes.get(entity).radius);
        }
    }

    private void hit(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Pose pose = poses.get(entity);
            int count = arena.findAt(pose.x, pose.y);
            for (int found = 0; found < count; found++) {
                hurt((int) arena.found[found], bullets.get(entity));
            }
            if (count > 0) {
                world.delete(entity);
            }
        }
    }

    private void burn(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            lives.get(entity).points--;
            if (--burnings.get(entity).frames == 0) {
                burnings.remove(entity);
            }
        }
    }

    private void flash(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            if (--flashings.get(entity).frames == 0) {
                flashings.remove(entity);
            }
        }
    }

    private void die(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            if (lives.get(entity).points <= 0) {
                arena.fall(enemies.get(entity).kind, enemies.get(entity).seed);
                spawnLoot(poses.get(entity));
                if (children.has(entity)) {
                    world.delete(children.get(entity).entity);
                }
                world.delete(entity);
            }
        }
    }

    private void regenerate(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Life life = lives.get(entity);
            life.points = Math.min(life.most, life.points + regenerations.get(entity).points);
        }
    }

    private void recharge(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Shield shield = shields.get(entity);
            shield.points = Math.min(Arena.SHIELD, shield.points + 1);
        }
    }

    private void respawn() {
        for (int at = 0; at < arena.fallenCount; at += 2) {
            spawnEnemy(arena.fallen[at], arena.fallen[at + 1]);
        }
    }

    private void expire(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            if (--lifetimes.get(entity).frames == 0) {
                world.delete(entity);
            }
        }
    }

    private void spin(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            poses.get(entity).angle += spins.get(entity).speed * Arena.DT;
        }
    }

    private void animate(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Animation animation = animations.get(entity);
            animation.seconds += Arena.DT;
            sprites.get(entity).picture = (int) (animation.seconds * 12) % animation.pictures;
        }
    }

    private void placeRoots(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Pose pose = poses.get(entity);
            pose.worldX = pose.x;
            pose.worldY = pose.y;
            pose.worldAngle = pose.angle;
            pose.worldScale = pose.scale;
        }
    }

    private void placeChildren(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Pose pose = poses.get(entity);
            Pose parent = poses.get(parents.get(entity).entity);
            float sine = MathUtils.sin(parent.worldAngle) * parent.worldScale;
            float cosine = MathUtils.cos(parent.worldAngle) * parent.worldScale;
            pose.worldX = parent.worldX + cosine * pose.x - sine * pose.y;
            pose.worldY = parent.worldY + sine * pose.x + cosine * pose.y;
            pose.worldAngle = parent.worldAngle + pose.angle;
            pose.worldScale = parent.worldScale * pose.scale;
        }
    }

    private void draw(int[] ids, int size) {
        for (int at = 0; at < size; at++) {
            int entity = ids[at];
            Pose pose = poses.get(entity);
            arena.draw(pose.worldX, pose.worldY, pose.worldAngle, sprites.get(entity).picture);
        }
    }

    private void hurt(int enemy, Bullet bullet) {
        Shield shield = shields.get(enemy);
        int absorbed = shield == null ? 0 : Math.min(bullet.damage, shield.points);
        if (shield != null) {
            shield.points -= absorbed;
        }
        lives.get(enemy).points -= bullet.damage - absorbed;
        flashings.create(enemy).frames = Arena.FLASH_FRAMES;
        switch (bullet.effect) {
            case 0 -> burnings.create(enemy);
            case 1 -> sloweds.create(enemy);
            case 2 -> stunneds.create(enemy);
            default -> {
                Knocked knocked = knockeds.create(enemy);
                knocked.frames = Arena.FLASH_FRAMES;
                knocked.x = -3 * motions.get(enemy).x;
                knocked.y = -3 * motions.get(enemy).y;
            }
        }
    }
}
