package dev.diorama.jmh.action;

import dev.diorama.core.Transform;
import dev.diorama.core.TransformView;
import dev.diorama.jmh.action.Action.Altar;
import dev.diorama.jmh.action.Action.Animation;
import dev.diorama.jmh.action.Action.Banner;
import dev.diorama.jmh.action.Action.Barrel;
import dev.diorama.jmh.action.Action.Bounty;
import dev.diorama.jmh.action.Action.Bridge;
import dev.diorama.jmh.action.Action.Bullet;
import dev.diorama.jmh.action.Action.Burning;
import dev.diorama.jmh.action.Action.Chase;
import dev.diorama.jmh.action.Action.Chest;
import dev.diorama.jmh.action.Action.Door;
import dev.diorama.jmh.action.Action.Enemy;
import dev.diorama.jmh.action.Action.Fence;
import dev.diorama.jmh.action.Action.Fountain;
import dev.diorama.jmh.action.Action.Gate;
import dev.diorama.jmh.action.Action.Hitbox;
import dev.diorama.jmh.action.Action.Ladder;
import dev.diorama.jmh.action.Action.Lever;
import dev.diorama.jmh.action.Action.Life;
import dev.diorama.jmh.action.Action.Lifetime;
import dev.diorama.jmh.action.Action.Motion;
import dev.diorama.jmh.action.Action.Pillar;
import dev.diorama.jmh.action.Action.Player;
import dev.diorama.jmh.action.Action.Regeneration;
import dev.diorama.jmh.action.Action.Rock;
import dev.diorama.jmh.action.Action.Shield;
import dev.diorama.jmh.action.Action.Shrine;
import dev.diorama.jmh.action.Action.Sign;
import dev.diorama.jmh.action.Action.Slowed;
import dev.diorama.jmh.action.Action.Spin;
import dev.diorama.jmh.action.Action.Sprite;
import dev.diorama.jmh.action.Action.Statue;
import dev.diorama.jmh.action.Action.Stunned;
import dev.diorama.jmh.action.Action.Torch;
import dev.diorama.jmh.action.Action.Trap;
import dev.diorama.jmh.action.Action.Tree;
import dev.diorama.jmh.action.Action.Well;
import dev.diorama.jmh.scene.Project;
import dev.diorama.scene.GameSystem;
import dev.diorama.scene.Placement;
import dev.diorama.scene.Prefab;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.World;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** The game as the manual would have it: a level and prefabs from files, hooks, and twenty systems. */
final class DioramaGame implements Runnable {
    private static final List<Class<? extends Record>> SCENERY = List.of(
            Altar.class,
            Banner.class,
            Barrel.class,
            Bridge.class,
            Chest.class,
            Door.class,
            Fence.class,
            Fountain.class,
            Gate.class,
            Ladder.class,
            Lever.class,
            Pillar.class,
            Rock.class,
            Shrine.class,
            Sign.class,
            Statue.class,
            Torch.class,
            Trap.class,
            Tree.class,
            Well.class);

    private final Arena arena;
    private final SceneManager scenes;
    private final Prefab bullet;
    private final Prefab[] enemies;
    private final long[] players;

    DioramaGame(Arena arena) throws IOException {
        this.arena = arena;
        try (Project project = new Project()) {
            scenes = project.loaded(ActionTraits.ALL, editor -> author(editor, arena));
            bullet = scenes.await(scenes.prefabs().load("bullet"));
            enemies = enemyPrefabs(scenes);
        }
        World world = scenes.world();
        players = IntStream.range(0, arena.players)
                .mapToLong(at -> world.findByGuid("player" + at))
                .toArray();
        world.onAdd(Bullet.class, entity -> arena.bulletsAlive++);
        world.onRemove(Bullet.class, (entity, old) -> arena.bulletsAlive--);
        world.onRemove(Bounty.class, (entity, old) -> arena.score += old.points());
        for (Class<? extends Record> effect : List.of(Burning.class, Slowed.class, Stunned.class)) {
            world.onAdd(effect, entity -> arena.effectsAlive++);
            world.onRemove(effect, (entity, old) -> arena.effectsAlive--);
        }
        List.<GameSystem>of(
                        (in, dt) -> RulesLoops.walk(in, arena),
                        (in, dt) -> RulesLoops.chase(in),
                        (in, dt) -> RulesLoops.slow(in),
                        (in, dt) -> RulesLoops.stun(in),
                        (in, dt) -> RulesLoops.knock(in),
                        RulesLoops::move,
                        (in, dt) -> RulesLoops.confine(in, arena),
                        (in, dt) -> fire(in),
                        (in, dt) -> RulesLoops.list(in, arena),
                        (in, dt) -> RulesLoops.hit(in, arena),
                        (in, dt) -> RulesLoops.burn(in),
                        (in, dt) -> RulesLoops.flash(in),
                        (in, dt) -> RulesLoops.die(in, arena),
                        (in, dt) -> RulesLoops.regenerate(in),
                        (in, dt) -> RulesLoops.recharge(in),
                        (in, dt) -> respawn(in),
                        (in, dt) -> RulesLoops.expire(in),
                        RulesLoops::spin,
                        RulesLoops::animate,
                        (in, dt) -> RulesLoops.draw(in, arena))
                .forEach(scenes.systems()::add);
    }

    private static Prefab[] enemyPrefabs(SceneManager scenes) {
        return IntStream.range(0, Arena.ENEMY_KINDS)
                .mapToObj(kind -> scenes.await(scenes.prefabs().load("enemy" + kind)))
                .toArray(Prefab[]::new);
    }

    private static void author(SceneManager editor, Arena arena) {
        World world = editor.world();
        Transform origin = Transform.at(0, 0, 0);
        savePrefab(
                editor,
                "bullet",
                world.spawn(
                        origin,
                        new Motion(0, 0),
                        new Bullet(Arena.DAMAGE, 0),
                        new Lifetime(Arena.BULLET_FRAMES),
                        new Sprite(1)));
        for (int kind = 0; kind < Arena.ENEMY_KINDS; kind++) {
            long enemy = world.spawn(
                    origin,
                    new Motion(0, 0),
                    new Enemy(kind, 0),
                    new Chase(World.NONE, Arena.ENEMY_SPEED),
                    new Life(Arena.LIFE, Arena.LIFE),
                    new Hitbox(Arena.RADIUS),
                    new Bounty(1 + kind),
                    new Sprite(0),
                    new Animation(0, 8));
            if (kind == 1) {
                world.set(enemy, new Regeneration(1));
            } else if (kind == 2) {
                world.set(enemy, new Shield(Arena.SHIELD));
            }
            if (kind >= 2) {
                world.spawnChild(enemy, Transform.at(Arena.CHILD_OFFSET, 0, 0), new Spin(3), new Sprite(2));
            }
            savePrefab(editor, "enemy" + kind, enemy);
        }
        long[] players = new long[arena.players];
        for (int number = 0; number < players.length; number++) {
            players[number] = world.spawn(origin, new Player(number), new Sprite(3));
            world.setGuid(players[number], "player" + number);
        }
        Prefab[] enemies = enemyPrefabs(editor);
        for (int seed = 0; seed < arena.enemies; seed++) {
            spawnEnemy(world, arena, enemies[Arena.pick(seed, 3, Arena.ENEMY_KINDS)], seed, players);
            if (Arena.chance(seed, 4) < 0.5f) {
                long prop = world.spawn(Transform.at(arena.spot(seed, 5), arena.spot(seed, 6), 0), new Sprite(4));
                world.add(prop, SCENERY.get(Arena.pick(seed, 7, Arena.SCENERY_KINDS)));
            }
        }
    }

    private static void savePrefab(SceneManager editor, String name, long root) {
        editor.prefabs().save(root, "prefabs/" + name + ".prefab.json");
        editor.world().destroy(root);
    }

    private static void spawnEnemy(World world, Arena arena, Prefab prefab, int seed, long[] players) {
        long enemy = prefab.instantiate(Placement.at(arena.spot(seed, 0), arena.spot(seed, 1), 0));
        EnemyRef.of(world, enemy).seed(seed);
        ChaseRef.of(world, enemy).target(players[Arena.pick(seed, 2, players.length)]);
    }

    private void fire(World world) {
        for (int missing = arena.bullets - arena.bulletsAlive; missing > 0; missing--) {
            int shot = arena.shots++;
            TransformView from = TransformView.of(world, players[shot % players.length]);
            float aimX = Arena.chance(shot, 8) - 0.5f;
            float aimY = Arena.chance(shot, 9) - 0.5f;
            float speed = Arena.BULLET_SPEED / (float) Math.sqrt(aimX * aimX + aimY * aimY + 1e-6f);
            long fired = bullet.instantiate(Placement.at(from.x(), from.y(), 0));
            MotionRef.of(world, fired).x(aimX * speed).y(aimY * speed);
            BulletRef.of(world, fired).effect(Arena.pick(shot, 10, 4));
        }
    }

    private void respawn(World world) {
        for (int at = 0; at < arena.fallenCount; at += 2) {
            spawnEnemy(world, arena, enemies[arena.fallen[at]], arena.fallen[at + 1], players);
        }
    }

    @Override
    public void run() {
        scenes.update(Arena.DT);
    }
}
