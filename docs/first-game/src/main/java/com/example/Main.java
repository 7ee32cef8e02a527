package com.example;

import dev.diorama.core.Transform;
import dev.diorama.scene.SceneManager;
import java.nio.file.Path;
import java.nio.file.Paths;

public final class Main {
    public static void main(String[] args) {
        // docs:begin first-main
        Path project = Paths.get("project");
        try (SceneManager scenes = SceneManager.builder(project).traits(GameTraits.ALL).build()) {
            scenes.systems().add(MovementLoops::move);
            scenes.loadNow("harbour");

            for (int frame = 0; frame < 8; frame++) {
                scenes.update(0.25f);
            }

            long boat = scenes.graph().findByName("Boat");
            System.out.println("The boat is at x = " + scenes.world().get(boat, Transform.class).x());
            scenes.await(scenes.saveGames(Paths.get("target/saves")).save("first"));
        }
        // docs:end first-main
    }
}
