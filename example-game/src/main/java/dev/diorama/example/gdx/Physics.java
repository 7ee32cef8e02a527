package dev.diorama.example.gdx;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.physics.box2d.Shape;
import com.badlogic.gdx.utils.GdxNativesLoader;
import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.example.traits.Tiles;
import dev.diorama.example.traits.Velocity;
import dev.diorama.example.traits.VelocityView;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.scene.GameSystem;
import dev.diorama.tiled.TiledObject;
import dev.diorama.world.World;
import java.util.Objects;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Gives each {@link Collider} a Box2D body for as long as it is in the world. Traits hold the truth and are copied to
 * the bodies before each step, so doors, saves and the editor need not know of Box2D. Close it after the scene manager.
 */
public final class Physics implements GameSystem, AutoCloseable {
    static {
        // Box2D needs them, and with no window nothing else loads them.
        GdxNativesLoader.load();
    }

    private final com.badlogic.gdx.physics.box2d.World box2d =
            new com.badlogic.gdx.physics.box2d.World(Vector2.Zero, false);
    private final World world;
    private final SceneGraph graph;

    /** Hooks into a world that has no colliders yet. */
    public Physics(World world) {
        this.world = world;
        graph = SceneGraph.of(world);
        // docs:begin game-hooks
        world.onAdd(Collider.class, this::createBody);
        world.onRemove(Collider.class, (entity, old) -> box2d.destroyBody(old.body()));
        world.onActivation(
                Collider.class,
                (entity, active) -> body(ColliderView.of(world, entity)).setActive(active));
        // docs:end game-hooks
    }

    /** How many bodies Box2D holds. */
    public int bodyCount() {
        return box2d.getBodyCount();
    }

    // docs:begin game-step
    @Override
    public void run(World world, float dt) {
        PhysicsLoops.push(world);
        box2d.step(dt, 6, 2);
        PhysicsLoops.pull(world, graph);
    }

    @Each(optional = Velocity.class)
    static void push(ColliderView collider, WorldPose pose, @Nullable VelocityView velocity) {
        Body body = body(collider);
        if (!body.getPosition().epsilonEquals(pose.x(), pose.y(), 0.001f)) {
            body.setTransform(pose.x(), pose.y(), 0);
        }
        if (velocity != null) {
            body.setLinearVelocity(velocity.x(), velocity.y());
        }
    }

    @Each(with = Velocity.class)
    static void pull(@Self long entity, ColliderView collider, SceneGraph graph) {
        Vector2 position = body(collider).getPosition();
        graph.setWorldPosition(entity, position.x, position.y, 0);
    }
    // docs:end game-step

    private static Body body(ColliderView collider) {
        return Objects.requireNonNull(collider.body());
    }

    private void createBody(long entity) {
        Vector3f position = graph.worldPosition(entity, new Vector3f());
        BodyDef definition = new BodyDef();
        definition.type =
                world.has(entity, Velocity.class) ? BodyDef.BodyType.DynamicBody : BodyDef.BodyType.StaticBody;
        definition.position.set(position.x, position.y);
        definition.fixedRotation = true;
        definition.active = world.isActiveInHierarchy(entity);
        Body body = box2d.createBody(definition);
        ColliderRef collider = ColliderRef.of(world, entity).body(body);
        switch (collider.shape()) {
            case CIRCLE -> attach(body, circle(collider.size()));
            case SQUARE -> attach(body, square(0, 0, collider.size()));
            case BOX -> attach(body, box(world.get(entity, TiledObject.class)));
            case TILES -> attachWalls(body, world.get(entity, Tiles.class));
        }
    }

    private static void attachWalls(Body body, Tiles tiles) {
        float y = tiles.rows().size() - 0.5f;
        for (String row : tiles.rows()) {
            for (int x = 0; x < row.length(); x++) {
                if (tiles.solid().indexOf(row.charAt(x)) >= 0) {
                    attach(body, square(x + 0.5f, y, 1));
                }
            }
            y--;
        }
    }

    private static void attach(Body body, Shape shape) {
        body.createFixture(shape, 1).setFriction(0);
        shape.dispose();
    }

    private static Shape circle(float size) {
        CircleShape circle = new CircleShape();
        circle.setRadius(size / 2);
        return circle;
    }

    /** A rectangle hangs down from its anchor. */
    private static Shape box(TiledObject drawn) {
        PolygonShape box = new PolygonShape();
        box.setAsBox(drawn.width() / 2, drawn.height() / 2, new Vector2(drawn.width() / 2, -drawn.height() / 2), 0);
        return box;
    }

    private static Shape square(float x, float y, float size) {
        PolygonShape square = new PolygonShape();
        square.setAsBox(size / 2, size / 2, new Vector2(x, y), 0);
        return square;
    }

    @Override
    public void close() {
        box2d.dispose();
    }
}
