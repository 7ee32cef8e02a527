package dev.diorama.tools.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetManifest;
import dev.diorama.asset.AssetSource;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.model.Editor;
import dev.diorama.tools.editor.model.Host;
import dev.diorama.tools.editor.model.Status;
import dev.diorama.tools.live.LiveProject;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.server.Exchange;
import dev.diorama.tools.server.Extension;
import dev.diorama.world.World;
import io.javalin.config.JavalinConfig;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Serves the editor at {@code /}. Until the page is first opened there is no editor, and the game pays nothing for it. */
public final class EditorPage implements Extension {
    private static final String API = "/api/editor/";
    private static final long RECOVERY_SECONDS = 2;

    private final LiveProject project;
    private final Profiling profiling;
    private final ScheduledExecutorService chores = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "diorama-editor");
        thread.setDaemon(true);
        return thread;
    });
    private volatile @Nullable Editor editor;

    /** The page for a project that the dev server serves. */
    public EditorPage(LiveProject project) {
        this.project = project;
        this.profiling = new Profiling(project.scenes());
    }

    @Override
    public void configure(JavalinConfig config) {
        config.staticFiles.add(files -> {
            files.directory = "/dev/diorama/tools/editor/page";
            files.headers = Map.of();
        });
        config.routes.get(API + "status", ctx -> {
            editor().followGame();
            Exchange.reply(ctx, StatusJson.of(editor().status(), project.isHeadless()));
        });
        config.routes.get(
                API + "schema",
                ctx -> Exchange.reply(ctx, project.files().schema().traitsJson()));
        config.routes.get(API + "assets", ctx -> Exchange.reply(ctx, assets()));
        config.routes.get(API + "problems", ctx -> Exchange.reply(ctx, StatusJson.of(editor().problems())));
        config.routes.get(
                API + "points",
                ctx -> ctx.disableCompression()
                        .contentType("application/octet-stream")
                        .result(view(Points::of)));
        config.routes.post(
                API + "details",
                ctx -> Exchange.reply(
                        ctx, details(FieldSchema.strings(Exchange.body(ctx).path("guids")))));
        config.routes.get(API + "referrers", ctx -> {
            String guid = Objects.requireNonNullElse(ctx.queryParam("guid"), "");
            Exchange.reply(ctx, view(scenes -> Details.referrers(scenes, guid)));
        });
        config.routes.get(API + "profile", ctx -> Exchange.reply(ctx, StatusJson.tree(project.call(profiling::read))));
        config.routes.post(API + "names", ctx -> {
            JsonNode request = Exchange.body(ctx);
            Exchange.reply(ctx, view(scenes -> Points.names(scenes, request)));
        });
        config.routes.post(API + "outline", ctx -> {
            JsonNode request = Exchange.body(ctx);
            Exchange.reply(ctx, view(scenes -> new Outline(scenes, request).window()));
        });
        config.routes.post(API + "do", ctx -> Exchange.reply(ctx, new Actions(editor(), Exchange.body(ctx)).run()));
    }

    private synchronized Editor editor() {
        Editor started = editor;
        if (started == null) {
            String shown = project.call(() -> {
                Scene primary = project.scenes().primary();
                return primary == null ? "" : primary.path();
            });
            started = new Editor(new Host(
                    project.scenes(),
                    project.files().schema(),
                    !project.isHeadless(),
                    shown.isEmpty() ? null : shown,
                    project::willWrite));
            editor = started;
            var unused =
                    chores.scheduleWithFixedDelay(this::doChores, RECOVERY_SECONDS, RECOVERY_SECONDS, TimeUnit.SECONDS);
        }
        return started;
    }

    /** The page shows the game's own world while that runs, and otherwise, or in a prefab's tab, the authored one. */
    private <T> T view(Function<SceneManager, T> look) {
        Status status = editor().status();
        return status.mode() == PlayState.STOPPED
                        || status.tabs().stream()
                                .anyMatch(tab -> tab.live() && !tab.prefab().isEmpty())
                ? editor().read(look)
                : project.call(() -> look.apply(project.scenes()));
    }

    private JsonNode details(List<String> guids) {
        ObjectNode details = view(scenes -> Details.of(scenes, guids));
        List<String> shown = details.path("selection").findValuesAsText("guid");
        return details.put(
                "authored",
                editor().<Boolean>read(scenes ->
                        shown.stream().allMatch(guid -> scenes.world().findByGuid(guid) != World.NONE)));
    }

    private JsonNode assets() {
        AssetSource source = project.scenes().assets().manifest().source();
        return StatusJson.tree(new AssetManifest(source).index().entries());
    }

    /** A game that runs by itself is not at stake: only a play that Stop will take back is. */
    @Override
    public PlayState playState() {
        Editor started = editor;
        Status status = started == null ? null : started.status();
        return status != null && status.testing() ? status.mode() : PlayState.STOPPED;
    }

    @Override
    public Set<String> unsavedScenes() {
        Editor started = editor;
        return started == null ? Set.of() : started.status().unsaved();
    }

    @Override
    public void filesChanged(Set<String> paths) {
        if (!chores.isShutdown()) {
            chores.execute(() -> chore(started -> started.filesChanged(paths)));
        }
    }

    private void doChores() {
        profiling.stop(true);
        chore(Editor::keepRecovery);
    }

    private void chore(Consumer<Editor> work) {
        Editor started = editor;
        try {
            if (started != null) {
                work.accept(started);
            }
        } catch (RuntimeException failure) {
            // Thrown on, it would silently end the recovery schedule.
            Logger.getLogger(EditorPage.class.getName())
                    .log(Level.SEVERE, "The editor's background work failed.", failure);
        }
    }

    @Override
    public void close() {
        chores.shutdown();
        profiling.stop(false);
        Editor started = editor;
        if (started != null) {
            started.close();
        }
    }
}
