package dev.diorama.jmh.relations;

import dev.diorama.world.World;
import java.util.Arrays;

/** The hunt with {@code onDestroy = CLEAR}. */
final class DioramaPack implements Pack {
    private final World world = World.of(WildsTraits.ALL);
    private final long[] prey;
    private final long[] hunters;

    DioramaPack(int groups) {
        prey = new long[groups];
        hunters = new long[groups * GROUP];
        Arrays.setAll(prey, group -> world.spawn());
        Arrays.setAll(hunters, hunter -> world.spawn(new Hunting(prey[hunter / GROUP])));
    }

    @Override
    public void kill(int[] groups) {
        for (int group : groups) {
            world.destroy(prey[group]);
        }
    }

    @Override
    public int retarget(int[] groups) {
        int cleared = 0;
        for (int group : groups) {
            prey[group] = world.spawn();
            for (int hunter = group * GROUP; hunter < (group + 1) * GROUP; hunter++) {
                HuntingRef hunting = HuntingRef.of(world, hunters[hunter]);
                cleared += hunting.preyId() == World.NONE ? 1 : 0;
                hunting.preyId(prey[group]);
            }
        }
        return cleared;
    }
}
