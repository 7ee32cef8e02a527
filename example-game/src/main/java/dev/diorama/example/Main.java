package dev.diorama.example;

import dev.diorama.asset.AssetSource;
import dev.diorama.example.gdx.PlayScreen;
import dev.diorama.example.gdx.Session;
import dev.diorama.example.gdx.Window;
import dev.diorama.gdx.GdxFiles;
import dev.diorama.scene.SceneManager;
import java.nio.file.Path;

/** Starts the game from its packaged project. Saves go to {@code saves} in the working folder. */
public final class Main {
    private static final String PROJECT = "lantern";
    private static final Path SAVES = Path.of("saves");

    private Main() {}

    /**
     * Opens the window, or plays the walkthrough if there is no display. {@code --script} always plays it, and
     * {@code --script-from-save} plays its second half from the save that the first half left.
     */
    public static void main(String[] args) {
        switch (args.length == 0 && !Window.canOpen() ? "--script" : String.join(" ", args)) {
            case "" -> Window.open(() -> new PlayScreen(new GdxFiles(PROJECT), SAVES));
            case "--script" -> playScript(true);
            case "--script-from-save" -> playScript(false);
            default -> {
                System.err.println("Usage: java -jar lantern.jar [--script | --script-from-save]");
                System.exit(2);
            }
        }
    }

    private static void playScript(boolean fromStart) {
        try (Session session = Session.start(SceneManager.builder(AssetSource.classpath(PROJECT)), SAVES)) {
            Walkthrough walkthrough = new Walkthrough(session.game(), System.out::println);
            if (fromStart) {
                walkthrough.playToSave();
            }
            walkthrough.playFromSave();
        }
    }
}
