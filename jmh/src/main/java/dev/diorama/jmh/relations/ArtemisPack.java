package dev.diorama.jmh.relations;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.annotations.EntityId;
import com.artemis.link.EntityLinkManager;
import java.util.Arrays;

/** The hunt with artemis-odb's {@code EntityLinkManager}, which clears links once in each {@code process}. */
public final class ArtemisPack implements Pack {
    /** A reference. */
    public static final class Chase extends Component {
        @EntityId
        public int preyId = -1;
    }

    private final World world;
    private final ComponentMapper<Chase> chases;
    private final int[] prey;
    private final int[] hunters;

    ArtemisPack(int groups) {
        world = new World(new WorldConfiguration()
                .expectedEntityCount(groups * (GROUP + 1))
                .setSystem(new EntityLinkManager()));
        chases = world.getMapper(Chase.class);
        prey = new int[groups];
        hunters = new int[groups * GROUP];
        Arrays.setAll(prey, group -> world.create());
        for (int hunter = 0; hunter < hunters.length; hunter++) {
            hunters[hunter] = world.create();
            chases.create(hunters[hunter]).preyId = prey[hunter / GROUP];
        }
        world.process();
    }

    @Override
    public void kill(int[] groups) {
        for (int group : groups) {
            world.delete(prey[group]);
        }
        world.process();
    }

    @Override
    public int retarget(int[] groups) {
        int cleared = 0;
        for (int group : groups) {
            prey[group] = world.create();
            for (int hunter = group * GROUP; hunter < (group + 1) * GROUP; hunter++) {
                Chase chase = chases.get(hunters[hunter]);
                cleared += chase.preyId == -1 ? 1 : 0;
                chase.preyId = prey[group];
            }
        }
        return cleared;
    }
}
