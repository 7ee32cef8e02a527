package dev.diorama.tools.editor.model;

import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;

import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.commands.HierarchyCommands;
import dev.diorama.tools.editor.isle.IsleFolder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An editor with the harbour open, in a project as Diorama would have written it. */
abstract class AtTheHarbour {
    IsleFolder folder;
    Desk desk;

    @BeforeEach
    void open(@TempDir Path root) {
        folder = new IsleFolder(root).resaved();
        desk = new Desk(folder, HARBOUR);
    }

    @AfterEach
    void close() {
        desk.close();
    }

    void move(String guid, String scene) {
        desk.run(HierarchyCommands.moveToScene(List.of(guid), scene, false));
    }

    /** A field as a game would load it from the files. */
    String saved(String scene, String guid, String field) {
        try (SceneManager game = Desk.loaded(folder.game(), scene)) {
            return Desk.get(game, guid, field);
        }
    }
}
