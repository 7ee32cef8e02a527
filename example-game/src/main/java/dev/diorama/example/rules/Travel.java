package dev.diorama.example.rules;

import dev.diorama.annotations.Each;
import dev.diorama.core.Transform;
import dev.diorama.example.traits.Area;
import dev.diorama.example.traits.DoorRef;
import dev.diorama.example.traits.Level;
import dev.diorama.example.traits.Player;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.scene.Cell;
import dev.diorama.scene.GameSystem;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.StreamingRules;
import dev.diorama.world.Signal;
import dev.diorama.world.World;

/** Doors between levels, and the areas that stream in around the player. */
final class Travel implements GameSystem {
    private final SceneManager scenes;
    private final Keeper keeper;

    Travel(SceneManager scenes, Keeper keeper, Signal<String> news) {
        this.scenes = scenes;
        this.keeper = keeper;
        World world = scenes.world();
        world.onAdd(
                Level.class, level -> news.emit(world.get(level, Level.class).title()));
        // docs:begin game-streaming
        scenes.streaming().configure(new StreamingRules(16, 20));
        world.onAdd(Player.class, scenes.streaming()::setFocusEntity);
        world.onAdd(Area.class, entity -> {
            Area area = world.get(entity, Area.class);
            Transform centre = world.get(entity, Transform.class);
            scenes.streaming().register(new Cell(area.scene(), centre.x(), centre.y(), area.radius()).remembering());
        });
        // docs:end game-streaming
    }

    @Override
    public void run(World world, float dt) {
        TravelLoops.enter(world, this);
    }

    /** Only stepping in counts, so a door whose level fails to load can be walked away from. */
    @Each
    void enter(DoorRef door, WorldPose pose) {
        boolean inside = keeper.isWithin(0.9f, pose);
        if (inside && !door.occupied()) {
            go(door.level(), door.arrival());
        }
        door.occupied(inside);
    }

    // docs:begin game-door
    private void go(String level, String arrival) {
        World world = scenes.world();
        LoadOptions options = LoadOptions.defaults().rememberChanges().onArrival(scene -> {
            Transform doorstep = world.get(scenes.graph().findByName(arrival), Transform.class);
            world.set(world.singleton(Player.class), doorstep);
        });
        scenes.switchTo(level, Game.FADE, options);
    }
    // docs:end game-door
}
