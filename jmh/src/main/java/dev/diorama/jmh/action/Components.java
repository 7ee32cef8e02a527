package dev.diorama.jmh.action;

import com.artemis.Component;
import java.util.List;

/** The action game's traits as artemis-odb's components. They are public because it makes them by reflection. */
public final class Components {
    static final List<Class<? extends Component>> SCENERY = List.of(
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

    private Components() {}

    /** A 2D transform, relative to the parent if there is one, and the same in world space. */
    public static final class Pose extends Component {
        float x;
        float y;
        float angle;
        float scale = 1;
        float worldX;
        float worldY;
        float worldAngle;
        float worldScale = 1;
    }

    /** Whose child it is. */
    public static final class Parent extends Component {
        int entity;
    }

    /** What goes when it goes. */
    public static final class Child extends Component {
        int entity;
    }

    /** As {@link Action.Motion}. */
    public static final class Motion extends Component {
        float x;
        float y;
    }

    /** As {@link Action.Player}. */
    public static final class Player extends Component {
        int number;
    }

    /** As {@link Action.Enemy}. */
    public static final class Enemy extends Component {
        int kind;
        int seed;
    }

    /** As {@link Action.Chase}. */
    public static final class Chase extends Component {
        int target;
        float speed = Arena.ENEMY_SPEED;
    }

    /** As {@link Action.Life}. */
    public static final class Life extends Component {
        int points = Arena.LIFE;
        int most = Arena.LIFE;
    }

    /** As {@link Action.Hitbox}. */
    public static final class Hitbox extends Component {
        float radius = Arena.RADIUS;
    }

    /** As {@link Action.Bounty}. */
    public static final class Bounty extends Component {
        int points;
    }

    /** As {@link Action.Regeneration}. */
    public static final class Regeneration extends Component {
        int points = 1;
    }

    /** As {@link Action.Shield}. */
    public static final class Shield extends Component {
        int points = Arena.SHIELD;
    }

    /** As {@link Action.Bullet}. */
    public static final class Bullet extends Component {
        int damage = Arena.DAMAGE;
        int effect;
    }

    /** As {@link Action.Lifetime}. */
    public static final class Lifetime extends Component {
        int frames;
    }

    /** As {@link Action.Loot}. */
    public static final class Loot extends Component {
        int worth = 1;
    }

    /** As {@link Action.Sprite}. */
    public static final class Sprite extends Component {
        int picture;
    }

    /** As {@link Action.Animation}. */
    public static final class Animation extends Component {
        float seconds;
        int pictures = 8;
    }

    /** As {@link Action.Spin}. */
    public static final class Spin extends Component {
        float speed = 3;
    }

    /** As {@link Action.Burning}. */
    public static final class Burning extends Component {
        int frames = Arena.EFFECT_FRAMES;
    }

    /** As {@link Action.Slowed}. */
    public static final class Slowed extends Component {
        int frames = Arena.EFFECT_FRAMES;
    }

    /** As {@link Action.Stunned}. */
    public static final class Stunned extends Component {
        int frames = Arena.EFFECT_FRAMES;
    }

    /** As {@link Action.Knocked}. */
    public static final class Knocked extends Component {
        int frames;
        float x;
        float y;
    }

    /** As {@link Action.Flashing}. */
    public static final class Flashing extends Component {
        int frames;
    }

    abstract static class Scenery extends Component {
        int state;
    }

    /** A kind of scenery. */
    public static final class Altar extends Scenery {}

    /** A kind of scenery. */
    public static final class Banner extends Scenery {}

    /** A kind of scenery. */
    public static final class Barrel extends Scenery {}

    /** A kind of scenery. */
    public static final class Bridge extends Scenery {}

    /** A kind of scenery. */
    public static final class Chest extends Scenery {}

    /** A kind of scenery. */
    public static final class Door extends Scenery {}

    /** A kind of scenery. */
    public static final class Fence extends Scenery {}

    /** A kind of scenery. */
    public static final class Fountain extends Scenery {}

    /** A kind of scenery. */
    public static final class Gate extends Scenery {}

    /** A kind of scenery. */
    public static final class Ladder extends Scenery {}

    /** A kind of scenery. */
    public static final class Lever extends Scenery {}

    /** A kind of scenery. */
    public static final class Pillar extends Scenery {}

    /** A kind of scenery. */
    public static final class Rock extends Scenery {}

    /** A kind of scenery. */
    public static final class Shrine extends Scenery {}

    /** A kind of scenery. */
    public static final class Sign extends Scenery {}

    /** A kind of scenery. */
    public static final class Statue extends Scenery {}

    /** A kind of scenery. */
    public static final class Torch extends Scenery {}

    /** A kind of scenery. */
    public static final class Trap extends Scenery {}

    /** A kind of scenery. */
    public static final class Tree extends Scenery {}

    /** A kind of scenery. */
    public static final class Well extends Scenery {}
}
