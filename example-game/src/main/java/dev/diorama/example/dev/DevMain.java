package dev.diorama.example.dev;

import dev.diorama.asset.AssetSource;
import dev.diorama.example.gdx.PlayScreen;
import dev.diorama.example.gdx.Window;
import dev.diorama.tools.server.DevServer;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Plays from the project's own folder, with hot reload and the editor page. */
public final class DevMain {
    private DevMain() {}

    /** Takes the project's folder. */
    public static void main(String[] args) {
        if (!Window.canOpen()) {
            System.err.println("Dev mode needs a display. Without one, edit the scenes with diorama serve.");
            System.exit(1);
        }
        Window.open(() -> new DevScreen(Paths.get(args[0])));
    }

    private static final class DevScreen extends PlayScreen {
        private final DevServer server;

        DevScreen(Path project) {
            super(AssetSource.folder(project), Paths.get("saves"));
            server = DevServer.start(session().scenes());
            System.out.println("The editor is at " + server.uri());
        }

        @Override
        public void hide() {
            server.close();
            super.hide();
        }
    }
}
