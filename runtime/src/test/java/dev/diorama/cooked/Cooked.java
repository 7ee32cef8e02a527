package dev.diorama.cooked;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetIndex;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.Facades;
import dev.diorama.internal.cooked.Cook;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.files.Streams;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/**
 * A project whose scenes are cooked, in memory.
 *
 * @param inColumns how many entities the columns hold
 */
public record Cooked(Map<String, byte[]> files, int inColumns) {
    /** With the traits and steps of a manager. A scene that is refused stays JSON. */
    public static Cooked of(SceneManager game) throws IOException {
        ProjectContext project = Facades.inside(game);
        Map<String, byte[]> files = new TreeMap<>();
        int inColumns = 0;
        for (String path : project.manifest().source().list()) {
            try {
                if (AssetPaths.isScene(path)) {
                    Cook.Result result = Cook.cook(new PrefabLibrary(project, new LoadFindings()), path);
                    files.put(path + ".cooked", result.bytes());
                    inColumns += result.inColumns();
                    continue;
                }
            } catch (ProblemException refused) {
                // Loading it must then fail on both sides.
            }
            files.put(path, Streams.readAll(project.manifest().source().open(path)));
        }
        ObjectNode index = JsonTrees.object().put("version", 2);
        ArrayNode assets = index.putArray("assets");
        project.manifest()
                .index()
                .entries()
                .forEach(entry -> assets.addObject()
                        .put("guid", entry.guid())
                        .put("path", entry.path())
                        .put("type", entry.type()));
        files.put(AssetIndex.FILE, JsonTrees.print(index));
        return new Cooked(files, inColumns);
    }

    public AssetSource source() {
        return AssetSource.ofBytes(files);
    }

    /** The same with each source made unreadable, so that only the columns can have given a scene. */
    public AssetSource withoutSources() {
        Map<String, byte[]> blinded = new TreeMap<>(files);
        blinded.replaceAll((path, bytes) -> path.endsWith(".cooked") ? blind(bytes.clone()) : bytes);
        return AssetSource.ofBytes(blinded);
    }

    private static byte[] blind(byte[] bytes) {
        ByteBuffer fields = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        Arrays.fill(bytes, 36 + fields.getInt(16), bytes.length, (byte) 0);
        return sealed(bytes);
    }

    /** Makes both checksums fit again. */
    static byte[] sealed(byte[] bytes) {
        ByteBuffer fields = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        fields.putInt(20, crc(bytes, 36, bytes.length)).putInt(32, crc(bytes, 0, 32));
        return bytes;
    }

    private static int crc(byte[] bytes, int from, int to) {
        CRC32 crc = new CRC32();
        crc.update(bytes, from, to - from);
        return (int) crc.getValue();
    }
}
