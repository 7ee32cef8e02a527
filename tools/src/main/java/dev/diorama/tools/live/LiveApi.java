package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.Facades;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.project.MutationResult;
import dev.diorama.tools.project.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Answers requests from a project in this process. */
public final class LiveApi implements SceneApi {
    /** What findings call the place of the ops. No path is spelt like it. */
    private static final String REQUEST = "/request";

    private final LiveProject live;

    /** The answers of one project. */
    public LiveApi(LiveProject live) {
        this.live = live;
    }

    @Override
    public JsonNode state(Map<String, String> parameters) {
        StateQuery query = StateQuery.parse(parameters);
        JsonNode schema = live.files().schema().traitsJson();
        return live.call(() -> new SceneState(live.scenes(), schema, query).capture())
                .get();
    }

    @Override
    public JsonNode schema() {
        return JsonTrees.object()
                .put("schemaAvailable", live.files().schema().hasGameTraits())
                .set("traits", live.files().schema().traitsJson());
    }

    @Override
    public JsonNode validate(String given) {
        String path = existingFile(given);
        boolean hasSchema = live.files().schema().hasGameTraits();
        ObjectNode reply = JsonTrees.object()
                .put("path", given)
                .put("schemaApplied", hasSchema)
                .put("schemaAvailable", hasSchema);
        return reply.set(
                "warnings",
                texts(live.files().validate(List.of(path), Progress.NONE).problems()));
    }

    @Override
    public JsonNode mutate(JsonNode request) {
        JsonNode ops = request.path("ops");
        if (!request.path("path").isTextual() || !ops.isArray()) {
            throw new Refusal(400, "Send {\"path\": \"scenes/level.scene.json\", \"ops\": [...]}.");
        }
        String path = existingFile(request.path("path").textValue());
        // The editor is asked in turn too, or a queued request would act on an answer from long before its write.
        MutationResult result = SceneLock.holding(live.root().resolve(path), () -> {
            live.call(() -> refuseIfDiscarded(path));
            return live.files()
                    .mutate(path, REQUEST, ops, () -> UUID.randomUUID().toString());
        });
        ObjectNode reply =
                JsonTrees.object().put("ok", result.errors().isEmpty()).put("changed", result.changed());
        reply.set("errors", texts(result.errors()));
        reply.set("warnings", texts(result.warnings()));
        List<String> hints = new ArrayList<>();
        if (!result.unresolved().isEmpty()) {
            hints.add("Ops address the file's entries, by guid or name. The ids in scene-state are live ones, and an"
                    + " entity that code made is in no file.");
        }
        String obstacle = result.changed() > 0 ? awaitReload(path) : "";
        if (!obstacle.isEmpty()) {
            hints.add("The file is written, but the running world does not show it yet. " + obstacle);
        }
        if (!hints.isEmpty()) {
            reply.put("hint", String.join(" ", hints));
        }
        if (result.changed() > 0 && request.path("returnScene").asBoolean()) {
            reply.set("scene", result.scene());
        }
        return reply;
    }

    private String refuseIfDiscarded(String path) {
        Editing.PlayState state = live.editing().playState();
        if (state != Editing.PlayState.STOPPED) {
            String name = state.name().toLowerCase(Locale.ROOT);
            throw new Refusal(409, "The editor is " + name + ", and stopping would discard this change. Stop it first.")
                    .with("playState", TextNode.valueOf(name));
        }
        if (live.editing().unsavedScenes().contains(path)) {
            throw new Refusal(
                            409,
                            path + " has unsaved edits, and one would discard the other. Save or revert them first.")
                    .with("unsavedChanges", BooleanNode.TRUE);
        }
        return path;
    }

    /** So that the state which is read next shows the change. The file is written, so nothing here may refuse. */
    private String awaitReload(String path) {
        CompletableFuture<String> obstacle = CompletableFuture.completedFuture(path)
                .thenComposeAsync(live.reload::changedNow, live.scenes()::post)
                .exceptionally(stopped -> "The server is stopping.");
        return GameCalls.isDoneInTime(obstacle) ? obstacle.join() : "It is still reloading.";
    }

    /** The one spelling of a file in the project, whichever links or letter case the request used. */
    private String existingFile(String given) {
        if (given.isEmpty()) {
            throw new Refusal(400, "Give the file's path, relative to the project's root.");
        }
        try {
            Path typed = Path.of(given).normalize();
            String path = AssetPaths.confine(typed.startsWith(live.root()) ? live.pathOf(typed) : given);
            ImportedSource source =
                    ImportedSource.of(Facades.inside(live.scenes()).manifest().source());
            if (source.originOf(source.sceneOf(path)) != null) {
                return source.sceneOf(path);
            }
            Path file = Objects.requireNonNull(source.file(path));
            if (!Files.isRegularFile(file)) {
                throw new ProblemException("missing-file", Place.of(given), "The project has no such file.");
            }
            return live.pathOf(live.root().resolve(live.root().toRealPath().relativize(file.toRealPath())));
        } catch (InvalidPathException | IOException unusable) {
            throw new Refusal(400, "The path cannot be followed: " + unusable.getMessage());
        }
    }

    private static ArrayNode texts(List<Problem> problems) {
        ArrayNode texts = JsonTrees.array();
        problems.forEach(
                problem -> texts.add(problem.place().file().equals(REQUEST) ? problem.message() : problem.toString()));
        return texts;
    }
}
