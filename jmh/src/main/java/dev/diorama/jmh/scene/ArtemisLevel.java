package dev.diorama.jmh.scene;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.annotations.EntityId;
import com.artemis.io.JsonArtemisSerializer;
import com.artemis.io.SaveFileFormat;
import com.artemis.managers.WorldSerializationManager;
import com.artemis.utils.IntBag;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** An artemis-odb world with its JSON serializer at its defaults: compact, and leaving default values out. */
public final class ArtemisLevel {
    /** A name and a guid. */
    public static final class Identity extends Component {
        public String name = "";
        public String guid = "";
    }

    /** A transform. */
    public static final class Pose extends Component {
        public float x;
        public float y;
        public float z;
        public float rx;
        public float ry;
        public float rz;
        public float sx = 1;
        public float sy = 1;
        public float sz = 1;
    }

    /** A velocity. */
    public static final class Speed extends Component {
        public float x;
        public float y;
        public float z;
    }

    /** Hit points. */
    public static final class Life extends Component {
        public int current;
        public int max;
    }

    /** A reference. */
    public static final class Chase extends Component {
        @EntityId
        public int targetId = -1;

        public float speed;
    }

    private final WorldSerializationManager serialization = new WorldSerializationManager();
    final World world;

    ArtemisLevel(int capacity) {
        world = new World(new WorldConfiguration().expectedEntityCount(capacity).setSystem(serialization));
        serialization.setSerializer(new JsonArtemisSerializer(world));
    }

    static ArtemisLevel of(String name, int entities) {
        ArtemisLevel level = new ArtemisLevel(entities);
        // A new world numbers its entities from 0, so an actor's index is its id.
        for (int index = 0; index < entities; index++) {
            level.spawn(Actor.of(name, index, entities));
        }
        level.world.process();
        return level;
    }

    private void spawn(Actor actor) {
        int entity = world.create();
        Identity identity = world.getMapper(Identity.class).create(entity);
        identity.name = actor.name();
        identity.guid = actor.guid();
        Pose pose = world.getMapper(Pose.class).create(entity);
        pose.x = actor.pose().x();
        pose.y = actor.pose().y();
        pose.z = actor.pose().z();
        pose.ry = actor.pose().ry();
        Speed speed = world.getMapper(Speed.class).create(entity);
        speed.x = actor.velocity().x();
        speed.y = actor.velocity().y();
        speed.z = actor.velocity().z();
        Life life = world.getMapper(Life.class).create(entity);
        life.current = actor.health().current();
        life.max = actor.health().max();
        Chase chase = world.getMapper(Chase.class).create(entity);
        chase.targetId = actor.target();
        chase.speed = actor.speed();
    }

    IntBag entities() {
        return world.getAspectSubscriptionManager().get(Aspect.all()).getEntities();
    }

    byte[] save() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        serialization.save(out, new SaveFileFormat(entities()));
        return out.toByteArray();
    }

    void load(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            serialization.load(in, SaveFileFormat.class);
        }
        world.process();
    }
}
