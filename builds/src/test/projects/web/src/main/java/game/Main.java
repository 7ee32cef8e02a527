package game;

import dev.diorama.annotations.Each;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;
import dev.diorama.annotations.TraitModule;
import dev.diorama.core.Transform;
import dev.diorama.core.TransformRef;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.world.World;
import java.util.List;

@TraitModule
public class Main {
    @Trait
    record Speed(float x) {}

    @Trait
    record Cargo(List<String> goods, @EntityId long ownerId) {}

    @Each
    static void move(TransformRef pose, SpeedView speed) {
        pose.x(pose.x() + speed.x());
    }

    @Each
    static void tell(CargoView cargo, WorldPose pose) {
        System.out.println(cargo.goods() + " at " + (int) pose.x());
    }

    public static void main(String[] args) {
        World world = World.of(MainTraits.ALL);
        world.onRemove(Cargo.class, (entity, old) -> System.out.println("lost " + old.goods()));
        long ship = world.spawn(Transform.at(1, 0, 0), new Speed(2));
        world.spawnChild(ship, Transform.at(10, 0, 0), new Cargo(List.of("tea"), ship));
        MainLoops.move(world);
        SceneGraph.of(world).propagate();
        MainLoops.tell(world);
        System.out.println("found " + (world.findByGuid(world.guid(ship)) == ship));
        world.destroy(ship);
        System.out.println("left " + world.query(Transform.class).count());
    }
}
