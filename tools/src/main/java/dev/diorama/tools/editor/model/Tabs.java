package dev.diorama.tools.editor.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.SceneManager;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The open documents. No two have the same scene as their own. */
final class Tabs {
    private static final DateTimeFormatter CREATED_AT = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    final List<Document> all = new ArrayList<>();

    private final SceneManager game;
    private final Disk disk;
    private int lastId;

    Tabs(SceneManager game, Disk disk) {
        this.game = game;
        this.disk = disk;
    }

    Document byId(int id) {
        return all.stream()
                .filter(document -> document.id == id)
                .findFirst()
                .orElseThrow(() -> Refusals.edit("That tab has been closed."));
    }

    @Nullable
    Document at(String path) {
        return all.stream()
                .filter(document -> document.path.equals(path))
                .findFirst()
                .orElse(null);
    }

    Document open(String path) {
        Document open = at(path);
        return open != null ? open : add(path, false, List.of());
    }

    /** For a scene that nobody asked for by name: if it cannot be opened, a new tab says why. */
    Document openOrNew(@Nullable String path) {
        try {
            return path == null ? untitled() : open(path);
        } catch (ProblemException broken) {
            Document blank = untitled();
            blank.staleFiles.put(String.valueOf(path), broken.problem());
            return blank;
        }
    }

    Document untitled() {
        ObjectNode scene = JsonTrees.object()
                .put("id", UUID.randomUUID().toString())
                .put("version", SceneFormat.VERSION)
                .put("createdAt", CREATED_AT.format(Instant.now()));
        scene.putArray("entities");
        String path = freePath();
        return add(path, true, List.of(new Draft(path, Disk.ABSENT, JsonTrees.print(scene))));
    }

    /** Opens a generation as a dirty tab. An untitled one takes whichever name is free. */
    Document recover(Recovery.Contents contents) {
        String path = contents.untitled() ? freePath() : contents.path();
        List<Draft> drafts = contents.drafts().stream()
                .map(draft -> draft.path().equals(contents.path())
                        ? new Draft(path, draft.diskHash(), draft.content())
                        : draft)
                .toList();
        Document document = add(path, contents.untitled(), drafts);
        drafts.forEach(draft -> document.history.markRecovered(document.keyOf(draft.path())));
        return document;
    }

    private Document add(String path, boolean untitled, List<Draft> drafts) {
        Document document = new Document(++lastId, game, disk, path, untitled, drafts);
        all.add(document);
        return document;
    }

    private String freePath() {
        for (int number = 1; ; number++) {
            String path = Disk.scenePath("untitled" + (number == 1 ? "" : "-" + number));
            if (at(path) == null && !disk.exists(path)) {
                return path;
            }
        }
    }

    void close(Document document) {
        all.remove(document);
        document.close();
    }
}
