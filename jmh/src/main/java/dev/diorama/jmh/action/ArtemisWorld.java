package dev.diorama.jmh.action;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.diorama.jmh.action.Components.Animation;
import dev.diorama.jmh.action.Components.Bounty;
import dev.diorama.jmh.action.Components.Bullet;
import dev.diorama.jmh.action.Components.Burning;
import dev.diorama.jmh.action.Components.Chase;
import dev.diorama.jmh.action.Components.Child;
import dev.diorama.jmh.action.Components.Enemy;
import dev.diorama.jmh.action.Components.Flashing;
import dev.diorama.jmh.action.Components.Hitbox;
import dev.diorama.jmh.action.Components.Knocked;
import dev.diorama.jmh.action.Components.Life;
import dev.diorama.jmh.action.Components.Lifetime;
import dev.diorama.jmh.action.Components.Loot;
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

/** The game's world in artemis-odb: cached mappers, and an archetype for each prefab. */
@SuppressWarnings("NullAway.Init") // The world can be made only once its systems have been.
class ArtemisWorld {
    final Arena arena;
    World world;
    ComponentMapper<Pose> poses;
    ComponentMapper<Parent> parents;
    ComponentMapper<Child> children;
    ComponentMapper<Motion> motions;
    ComponentMapper<Player> players;
    ComponentMapper<Enemy> enemies;
    ComponentMapper<Chase> chases;
    ComponentMapper<Life> lives;
    ComponentMapper<Hitbox> hitboxes;
    ComponentMapper<Bounty> bounties;
    ComponentMapper<Regeneration> regenerations;
    ComponentMapper<Shield> shields;
    ComponentMapper<Bullet> bullets;
    ComponentMapper<Lifetime> lifetimes;
    ComponentMapper<Sprite> sprites;
    ComponentMapper<Animation> animations;
    ComponentMapper<Spin> spins;
    ComponentMapper<Burning> burnings;
    ComponentMapper<Slowed> sloweds;
    ComponentMapper<Stunned> stunneds;
    ComponentMapper<Knocked> knockeds;
    ComponentMapper<Flashing> flashings;

    private final Archetype[] enemyKinds = new Archetype[Arena.ENEMY_KINDS];
    private Archetype weapon;
    private Archetype bullet;
    private Archetype loot;

    ArtemisWorld(Arena arena) {
        this.arena = arena;
    }

    final void open(WorldConfiguration systems) {
        world = new World(systems.expectedEntityCount(4 * arena.enemies));
        // Fills the mappers above.
        world.inject(this);
        Archetype drawn = with(new ArchetypeBuilder().build(world), List.of(Pose.class, Sprite.class));
        weapon = with(drawn, List.of(Parent.class, Spin.class));
        bullet = with(drawn, List.of(Motion.class, Bullet.class, Lifetime.class));
        loot = with(drawn, List.of(Loot.class, Lifetime.class));
        enemyKinds[0] = with(
                drawn,
                List.of(
                        Motion.class,
                        Enemy.class,
                        Chase.class,
                        Life.class,
                        Hitbox.class,
                        Bounty.class,
                        Animation.class));
        enemyKinds[1] = with(enemyKinds[0], List.of(Regeneration.class));
        enemyKinds[2] = with(enemyKinds[0], List.of(Shield.class, Child.class));
        enemyKinds[3] = with(enemyKinds[0], List.of(Child.class));
        // A new world numbers its entities from 0, so a player's number is its id.
        for (int number = 0; number < arena.players; number++) {
            players.create(spawn(drawn, 0, 0, 3)).number = number;
        }
        for (int seed = 0; seed < arena.enemies; seed++) {
            spawnEnemy(Arena.pick(seed, 3, Arena.ENEMY_KINDS), seed);
            if (Arena.chance(seed, 4) < 0.5f) {
                int prop = spawn(drawn, arena.spot(seed, 5), arena.spot(seed, 6), 4);
                world.getMapper(Components.SCENERY.get(Arena.pick(seed, 7, Arena.SCENERY_KINDS)))
                        .create(prop);
            }
        }
    }

    private Archetype with(Archetype base, List<Class<? extends Component>> more) {
        ArchetypeBuilder builder = new ArchetypeBuilder(base);
        more.forEach(builder::add);
        return builder.build(world);
    }

    private int spawn(Archetype kind, float x, float y, int picture) {
        int entity = world.create(kind);
        Pose pose = poses.get(entity);
        pose.x = pose.worldX = x;
        pose.y = pose.worldY = y;
        sprites.get(entity).picture = picture;
        return entity;
    }

    final void spawnEnemy(int kind, int seed) {
        int enemy = spawn(enemyKinds[kind], arena.spot(seed, 0), arena.spot(seed, 1), 0);
        enemies.get(enemy).kind = kind;
        enemies.get(enemy).seed = seed;
        bounties.get(enemy).points = 1 + kind;
        chases.get(enemy).target = Arena.pick(seed, 2, arena.players);
        if (kind >= 2) {
            int child = spawn(weapon, Arena.CHILD_OFFSET, 0, 2);
            parents.get(child).entity = enemy;
            children.get(enemy).entity = child;
        }
    }

    final int spawnBullet(Pose from) {
        int fired = spawn(bullet, from.x, from.y, 1);
        lifetimes.get(fired).frames = Arena.BULLET_FRAMES;
        return fired;
    }

    final void spawnLoot(Pose at) {
        lifetimes.get(spawn(loot, at.x, at.y, 5)).frames = Arena.LOOT_FRAMES;
    }
}
