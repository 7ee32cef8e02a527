package dev.diorama.tools.editor.model;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.Facades;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.problem.ProblemException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The open documents. No two have the same scene as their own. What opens or shows one loads it into the workspace. */
final class Tabs {
    private static final DateTimeFormatter CREATED_AT = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    final List<Document> all = new ArrayList<>();
    private final Workspace workspace;
    private final OpenFiles files;

    /** A page that outlives the server must not hit another tab with an id from before. */
    private int lastId = new Random().nextInt(1 << 30);

    Tabs(Workspace workspace) {
        this.workspace = workspace;
        this.files = workspace.files;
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
                .filter(document -> document.own.path.equals(path))
                .findFirst()
                .orElse(null);
    }

    Document show(Document document) {
        if (workspace.document != document) {
            workspace.show(document);
        }
        return document;
    }

    Document open(String path) {
        Document open = at(path);
        return open != null ? show(open) : showNew(files.scene(path));
    }

    /** For a scene that nobody asked for by name: if it cannot be opened, a new tab says why. */
    Document openOrNew(@Nullable String path) {
        try {
            return path == null ? untitled() : open(path);
        } catch (ProblemException broken) {
            Document blank = untitled();
            files.notices.put(String.valueOf(path), broken.problem());
            return blank;
        }
    }

    Document untitled() {
        OpenScene scene = blank(freePath(), JsonTrees.array());
        scene.untitled = true;
        return showNew(scene);
    }

    /** A prefab is edited as the one instance in a scene that is never written. */
    Document openPrefab(String path) {
        Document open = all.stream()
                .filter(document -> document.own.prefab.equals(path))
                .findFirst()
                .orElse(null);
        if (open != null) {
            return show(open);
        }
        String id = new PrefabLibrary(Facades.inside(workspace.scenes), new LoadFindings())
                .at(path)
                .guid();
        ArrayNode entities = JsonTrees.array();
        entities.addObject().put("prefab", id).put("guid", UUID.randomUUID().toString());
        OpenScene stage = blank(path.replaceFirst("(?i)\\.json$", ".scene.json"), entities);
        stage.prefab = path;
        return showNew(stage);
    }

    private OpenScene blank(String path, ArrayNode entities) {
        ObjectNode scene = JsonTrees.object()
                .put("id", UUID.randomUUID().toString())
                .put("version", SceneFormat.VERSION)
                .put("createdAt", CREATED_AT.format(Instant.now()));
        scene.set("entities", entities);
        return files.add(new OpenScene(path, Disk.ABSENT, JsonTrees.print(scene)));
    }

    private Document showNew(OpenScene scene) {
        Document document = add(scene);
        try {
            return show(document);
        } catch (ProblemException broken) {
            all.remove(document);
            throw broken;
        } finally {
            release();
        }
    }

    Document add(OpenScene scene) {
        Document document = new Document(++lastId, scene);
        all.add(document);
        return document;
    }

    String freePath() {
        for (int number = 1; ; number++) {
            String path = Disk.scenePath("untitled" + (number == 1 ? "" : "-" + number));
            if (files.at(path) == null && !files.disk.exists(path)) {
                return path;
            }
        }
    }

    boolean isDirty(Document document) {
        return document.scenes.stream().anyMatch(files::isDirty);
    }

    /** Whether closing a tab would discard no edit. */
    boolean losesNothing(Document document) {
        return onlyIn(document).stream().noneMatch(files::isDirty);
    }

    private Set<OpenScene> onlyIn(Document document) {
        Set<OpenScene> scenes = new LinkedHashSet<>(document.scenes);
        all.stream().filter(other -> other != document).forEach(other -> scenes.removeAll(other.scenes));
        return scenes;
    }

    /** Closes a tab, with the scenes that no other has. The caller shows another if it was shown. */
    void close(Document document, boolean discard) {
        Set<OpenScene> going = onlyIn(document);
        List<String> dirty =
                going.stream().filter(files::isDirty).map(scene -> scene.path).toList();
        if (!discard && !dirty.isEmpty()) {
            throw Refusals.of("unsaved-edits", "There are unsaved edits in " + dirty + ".");
        }
        for (OpenScene scene : going) {
            if (!going.containsAll(files.moves.withPartners(List.of(scene)))) {
                throw files.moves.refusal(scene);
            }
        }
        all.remove(document);
        release();
    }

    /** Lets go of the scenes that no tab has. */
    void release() {
        for (OpenScene scene : files.scenes()) {
            if (all.stream().noneMatch(document -> document.scenes.contains(scene))) {
                files.remove(scene);
                files.moves.routes.values().removeIf(route -> route.involves(scene));
            }
        }
    }
}
