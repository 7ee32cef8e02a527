package dev.diorama.example.rules;

import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.example.traits.Beacon;
import dev.diorama.example.traits.BeaconView;
import dev.diorama.example.traits.Crate;
import dev.diorama.example.traits.Ember;
import dev.diorama.example.traits.PlateView;
import dev.diorama.example.traits.Player;
import dev.diorama.example.traits.PlayerRef;
import dev.diorama.example.traits.SignView;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.scene.GameSystem;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.Query;
import dev.diorama.world.Signal;
import dev.diorama.world.World;
import org.joml.Vector3f;

/** The way to win: gather the embers, one of them from behind a gate, and take them to the beacon. */
final class Quest implements GameSystem {
    private final SceneManager scenes;
    private final Keeper keeper;
    private final Signal<String> news;
    private final Query crates;
    private final Vector3f position = new Vector3f();

    Quest(SceneManager scenes, Keeper keeper, Signal<String> news) {
        this.scenes = scenes;
        this.keeper = keeper;
        this.news = news;
        crates = scenes.world().query(Crate.class);
    }

    @Override
    public void run(World world, float dt) {
        QuestLoops.read(world, this);
        QuestLoops.gather(world, this);
        QuestLoops.press(world, this);
        QuestLoops.kindle(world, this);
    }

    @Each
    void read(SignView sign, WorldPose pose, World world) {
        if (keeper.isWithin(1.8f, pose)) {
            ViewLoops.show(world, sign.text(), View.HINT_SECONDS);
        }
    }

    @Each(with = Ember.class)
    void gather(@Self long ember, WorldPose pose, World world) {
        if (keeper.isWithin(1.1f, pose)) {
            keeper.burn(ember, pose);
            PlayerRef player = PlayerRef.of(world);
            player.embers(player.embers() + 1).hearts(Math.min(Player.FULL_HEARTS, player.hearts() + 1));
            news.emit("Ember " + player.embers() + " of " + Beacon.EMBERS + ".");
        }
    }

    @Each
    void press(PlateView plate, WorldPose pose, World world) {
        crates.forEach(crate -> {
            boolean pressed = scenes.graph().worldPosition(crate, position).distance(pose.x(), pose.y(), 0) < 0.5f;
            if (pressed && world.destroy(plate.gateId())) {
                news.emit("A gate grinds open.");
            }
        });
    }

    @Each
    void kindle(BeaconView beacon, WorldPose pose, World world) {
        boolean cold = world.isAlive(beacon.fireId()) && !world.isActive(beacon.fireId());
        if (cold && keeper.isWithin(2, pose) && PlayerRef.of(world).embers() >= Beacon.EMBERS) {
            world.setActive(beacon.fireId(), true);
            news.emit("The beacon burns again!");
            scenes.loadAdditive("menus/won");
        }
    }
}
