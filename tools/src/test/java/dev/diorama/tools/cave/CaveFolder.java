package dev.diorama.tools.cave;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** A project on disk for one test. Its JSON is written with single quotes. */
public record CaveFolder(Path root) {
    public static final String LEVEL = "scenes/level.scene.json";
    public static final String TORCH = "prefabs/torch.prefab.json";

    public static String guid(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
    }

    public static JsonNode parse(String text) {
        try {
            return new ObjectMapper().readTree(text);
        } catch (IOException failure) {
            throw new UncheckedIOException(text, failure);
        }
    }

    public static JsonNode json(String text) {
        return parse(text.replace('\'', '"'));
    }

    /** An entry whose name is its guid. */
    public static String entity(String guid, String parent, String traits) {
        return "{'name':'%s','traits':{'EntityAttributes':{'name':'%s','guid':'%s','parentId':'%s'}%s}}"
                .formatted(guid, guid, guid, parent, traits.isEmpty() ? "" : "," + traits);
    }

    public static String lantern(String guid, int fuel) {
        return entity(guid, "", "'Lantern':{'fuel':" + fuel + "}");
    }

    public static String instance(String guid, String prefab) {
        return "{'traits':{},'prefab':'%s','guid':'%s'}".formatted(guid(prefab), guid);
    }

    public static String basedOn(String base) {
        return ",'baseScene':'" + guid(base) + "'";
    }

    /** A scene with one entry per line, from line 2. */
    public static String sceneText(String name, String moreKeys, String... entries) {
        return "{'id':'%s','version':12,'traitVersions':{'Lantern':1},'entities':[\n%s\n]%s}"
                .formatted(guid(name), String.join(",\n", entries), moreKeys);
    }

    public Path scene(String name, String... entries) {
        return sceneWith(name, "", entries);
    }

    public Path sceneWith(String name, String moreKeys, String... entries) {
        return write("scenes/" + name + ".scene.json", sceneText(name, moreKeys, entries));
    }

    /** A prefab whose root has a lantern with these fields. */
    public Path prefab(String name, String lantern, String... moreRows) {
        return write(
                "prefabs/" + name + ".prefab.json",
                "{'version':2,'traitVersions':{'Lantern':1},'entities':[{'localId':1,'traits':{'EntityAttributes':{'name':'%s','parentId':0},'Lantern':{%s}}}%s],'id':'%s'}"
                        .formatted(
                                name,
                                lantern,
                                moreRows.length == 0 ? "" : "," + String.join(",", moreRows),
                                guid(name)));
    }

    /** Writes a texture, and gives the field that shows it. */
    public String texture(String name, String content) {
        write("art/" + name + ".png", content);
        write("art/" + name + ".png.meta.json", "{'id':'" + guid(name) + "','version':2}");
        return "'glow':'" + guid(name) + "'";
    }

    public Path write(String path, String text) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            return Files.writeString(root.resolve(path), text.replace('\'', '"'));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String read(String path) {
        try {
            return Files.readString(root.resolve(path));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
