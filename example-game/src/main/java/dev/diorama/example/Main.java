package dev.diorama.example;

import dev.diorama.example.gdx.Session;
import dev.diorama.scene.SceneManager;
import java.nio.file.Path;

/** Starts the game. */
public final class Main {
    private Main() {}

    /** Plays the walkthrough over the project in a folder. */
    public static void main(String[] args) {
        try (Session session = Session.start(SceneManager.builder(Path.of(args[0])), Path.of("saves"))) {
            Walkthrough walkthrough = new Walkthrough(session.game(), System.out::println);
            walkthrough.playToSave();
            walkthrough.playFromSave();
        }
    }
}
