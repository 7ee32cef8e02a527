package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.commands.TraitCommands;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.image.EntityEdits;
import dev.diorama.tools.editor.isle.IsleFolder;
import dev.diorama.tools.schema.Schema;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.function.Executable;

/** An editor and its game, with the test's thread as the game's. */
final class Desk implements AutoCloseable {
    final SceneManager game;
    final Editor editor;
    final List<Path> written = new ArrayList<>();

    /** As under {@code diorama serve} with no scene. */
    Desk(IsleFolder folder) {
        this(folder.game(), false);
    }

    Desk(IsleFolder folder, String scene) {
        this(loaded(folder.game(), scene), false);
    }

    Desk(SceneManager game, boolean running) {
        this(game, Schema.of(game.world().traits()), running);
    }

    Desk(SceneManager game, Schema schema, boolean running) {
        this.game = game;
        String shown = game.primary() == null ? null : game.primary().path();
        editor = new Editor(new Host(game, schema, running, shown, (file, content) -> written.add(file)));
        settle();
    }

    static SceneManager loaded(SceneManager game, String scene) {
        game.loadNow(scene);
        return game;
    }

    static JsonNode json(String text) {
        return JsonTrees.parse("test", text.replace('\'', '"'));
    }

    static String refusal(Executable work) {
        return assertThrows(ProblemException.class, work).problem().code();
    }

    /** The game, once it shows everything that the editor has done. */
    SceneManager settle() {
        game.await(editor.settled());
        return game;
    }

    String run(Command command) {
        return editor.execute(command).stream().findFirst().orElse("");
    }

    /** Replaces text in a file, and tells the editor as the watcher would. */
    void changeOnDisk(IsleFolder folder, String path, String from, String to) {
        assertThat(folder.read(path)).contains(from);
        folder.write(path, folder.read(path).replace(from, to));
        editor.filesChanged(Set.of(path));
    }

    /** Each notice's code, file and line. */
    List<String> notices() {
        return editor.status().notices().stream()
                .map(notice -> notice.code() + " " + notice.place().file() + ":"
                        + notice.place().line())
                .toList();
    }

    /** The names of an entity's children, or for the empty guid of the level's roots. */
    List<String> childrenOf(String guid) {
        return editor.read(
                scenes -> Arrays.stream(scenes.graph().children(scenes.world().findByGuid(guid)))
                        .filter(child -> scenes.sceneOf(child) == scenes.primary()
                                && !scenes.graph().name(child).isEmpty())
                        .mapToObj(scenes.graph()::name)
                        .toList());
    }

    String refused(Command command) {
        return refusal(() -> editor.execute(command));
    }

    /** {@code field} is such as {@code Hull.strength}. */
    void set(String guid, String field, String value) {
        String[] names = field.split("\\.", -1);
        run(TraitCommands.setField(guid, names[0], names[1], json(value)));
    }

    /** The authored value of a field or a trait, as JSON text; empty if there is none. */
    String get(String guid, String field) {
        return editor.read(scenes -> get(scenes, guid, field));
    }

    static String get(SceneManager scenes, String guid, String field) {
        long entity = scenes.world().findByGuid(guid);
        JsonNode value = entity == World.NONE
                ? JsonTrees.object().path("")
                : new EntityEdits(Facades.inside(scenes.world()))
                        .traitsOf(entity)
                        .at("/" + field.replace('.', '/'));
        return value.isMissingNode() ? "" : JsonTrees.text(value);
    }

    String guidAt(String namePath) {
        return editor.read(scenes -> scenes.world().guid(scenes.graph().findByPath(namePath)));
    }

    /** The project's prefabs are laid out by hand. */
    List<String> save() {
        return editor.saveAll(new Consent(Set.of(), Set.of(IsleFolder.SLOOP))).stream()
                .map(result -> result.outcome() + " " + result.path())
                .toList();
    }

    Status.Tab liveTab() {
        return editor.status().tabs().stream()
                .filter(Status.Tab::live)
                .findFirst()
                .orElseThrow();
    }

    List<String> chain() {
        return editor.status().scenes().stream().map(Status.SceneState::path).toList();
    }

    /** What saving each loaded scene would write, by path. */
    static Map<String, String> texts(SceneManager scenes) {
        Map<String, String> texts = new TreeMap<>();
        scenes.loadedScenes().forEach(scene -> texts.put(scene.path(), new String(scenes.toJson(scene), UTF_8)));
        return texts;
    }

    Map<String, String> texts() {
        return editor.read(Desk::texts);
    }

    @Override
    public void close() {
        editor.close();
        game.close();
    }
}
