package dev.diorama.tiled;

import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A project to put maps in. Single quotes in a file's text stand for double ones. */
final class MapFolder {
    final Path root;
    final List<String> problems = new ArrayList<>();

    MapFolder(Path root) {
        this.root = root;
    }

    void write(String path, String text) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.writeString(root.resolve(path), text.replace('\'', '"'));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Ten by five tiles of 16 pixels. Its content starts on line 2. */
    void map(String name, String... lines) {
        write(
                "scenes/" + name + ".tmx",
                "<map orientation='orthogonal' width='10' height='5' tilewidth='16' tileheight='16'>\n"
                        + String.join("\n", lines) + "\n</map>");
    }

    static String layer(String... objects) {
        return "<objectgroup id='1' name='Things'>\n" + String.join("\n", objects) + "\n</objectgroup>";
    }

    static String properties(String... each) {
        return "<properties>" + String.join("", each) + "</properties>";
    }

    static String property(String name, String type, String value) {
        return "<property name='%s' type='%s' value='%s'/>".formatted(name, type, value);
    }

    static String trait(String name, String... members) {
        return "<property name='%s' type='class' propertytype='%1$s'>%s</property>"
                .formatted(name, properties(members));
    }

    static String object(int id, String name, String className, String... properties) {
        return "<object id='%d' name='%s' type='%s' x='16' y='32'>%s</object>"
                .formatted(id, name, className, properties(properties));
    }

    SceneManager manager() {
        return SceneManager.builder(root)
                .traits(KeepTraits.ALL)
                .importer(Tiled.MAPS)
                .problems(problem -> problems.add(problem.toString()))
                .build();
    }

    SceneManager load(String name) {
        SceneManager scenes = manager();
        scenes.loadNow(name);
        return scenes;
    }
}
