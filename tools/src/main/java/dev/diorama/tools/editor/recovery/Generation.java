package dev.diorama.tools.editor.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.schema.FieldSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** All that was unsaved at one moment. As a file it is a zip of the scenes and an index. */
public record Generation(List<Draft> drafts, List<Moved> moves) {
    private static final String INDEX = "recovery.json";

    /**
     * An entity that has changed scene.
     *
     * @param now the path of its scene
     * @param files the paths of the files that hold it
     */
    public record Moved(String guid, String now, List<String> files) {}

    public byte[] pack() {
        ObjectNode index = JsonTrees.object().put("path", drafts.get(0).tab());
        ArrayNode scenes = index.putArray("scenes");
        drafts.forEach(draft -> scenes.addObject()
                .put("path", draft.path())
                .put("tab", draft.tab())
                .put("untitled", draft.untitled())
                .put("prefab", draft.prefab())
                .put("diskHash", draft.diskHash()));
        ArrayNode routes = index.putArray("moves");
        moves.forEach(moved -> moved.files()
                .forEach(routes.addObject()
                        .put("guid", moved.guid())
                        .put("now", moved.now())
                        .putArray("files")::add));

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry(INDEX));
            zip.write(JsonTrees.print(index));
            for (Draft draft : drafts) {
                zip.putNextEntry(new ZipEntry(draft.path()));
                zip.write(draft.content());
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    static JsonNode indexOf(ZipFile zip) throws IOException {
        return JsonTrees.parse(zip.getName(), open(zip, INDEX));
    }

    static Generation read(ZipFile zip) throws IOException {
        JsonNode index = indexOf(zip);
        List<Draft> drafts = new ArrayList<>();
        for (JsonNode scene : index.path("scenes")) {
            String path = AssetPaths.confine(scene.path("path").asText());
            try (InputStream in = open(zip, path)) {
                drafts.add(new Draft(
                        path,
                        AssetPaths.confine(
                                scene.path("tab").asText(index.path("path").asText())),
                        scene.path("untitled").asBoolean(),
                        AssetPaths.confine(scene.path("prefab").asText()),
                        scene.path("diskHash").asText(),
                        in.readAllBytes()));
            }
        }
        return new Generation(
                drafts,
                index.path("moves")
                        .valueStream()
                        .map(moved -> new Moved(
                                moved.path("guid").asText(),
                                moved.path("now").asText(),
                                FieldSchema.strings(moved.path("files"))))
                        .toList());
    }

    private static InputStream open(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new IOException("it holds no " + name);
        }
        return zip.getInputStream(entry);
    }
}
