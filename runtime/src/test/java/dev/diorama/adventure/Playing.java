package dev.diorama.adventure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.asset.AssetSource;
import dev.diorama.problem.Problem;
import dev.diorama.scene.SceneManager;
import dev.diorama.testgame.GameFolder;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** The adventure, on levels that a test writes with single quotes. */
abstract class Playing {
    final Map<String, String> files = new HashMap<>();
    final List<Problem> problems = new ArrayList<>();
    SceneManager scenes;
    World world;

    @AfterEach
    void quit() {
        if (scenes != null) {
            scenes.close();
        }
    }

    void level(String name, String... entries) {
        files.put(
                "scenes/" + name + ".scene.json",
                ("{'id':'" + GameFolder.guid(name) + "','version':12,'entities':[" + String.join(",\n", entries) + "]}")
                        .replace('\'', '"'));
    }

    void prefab(String name, String... rows) {
        files.put(
                "prefabs/" + name + ".prefab.json",
                ("{'id':'" + GameFolder.guid(name) + "','version':2,'rootLocalId':1,'entities':["
                                + String.join(",\n", rows) + "]}")
                        .replace('\'', '"'));
    }

    void play(String... entries) {
        level("level", entries);
        restart();
    }

    void restart() {
        quit();
        scenes = SceneManager.builder(AssetSource.of(files))
                .traits(AdventureTraits.ALL)
                .problems(problems::add)
                .build();
        world = scenes.world();
        scenes.loadNow("level");
    }

    void saveAndRestart() {
        files.put("scenes/level.scene.json", new String(scenes.toJson(scenes.primary()), UTF_8));
        restart();
    }

    String saved() {
        return GameFolder.text(scenes).replaceAll("\\s", "").replace('"', '\'');
    }

    long the(String guid) {
        return world.findByGuid(guid);
    }

    List<String> codes() {
        return problems.stream().map(Problem::code).toList();
    }
}
