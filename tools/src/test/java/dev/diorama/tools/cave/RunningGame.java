package dev.diorama.tools.cave;

import static com.google.common.truth.Truth.assertWithMessage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.problem.Problem;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.SceneManagerBuilder;
import dev.diorama.tools.live.LiveProject;
import dev.diorama.tools.server.Extension;
import io.javalin.config.JavalinConfig;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** A game whose thread is the test's, with an editor whose state the test sets. */
public final class RunningGame implements AutoCloseable {
    public record Event(String name, JsonNode data) {}

    public static final class Editor implements Extension {
        public final Set<String> unsaved = new HashSet<>();
        public final Set<String> heard = new HashSet<>();
        public PlayState state = PlayState.STOPPED;

        @Override
        public void configure(JavalinConfig config) {
            config.routes.get("/page", context -> context.result("page"));
            config.staticFiles.add(files -> {
                files.hostedPath = "/static";
                files.directory = "/dev/diorama/tools/mcp";
            });
        }

        @Override
        public PlayState playState() {
            return state;
        }

        @Override
        public Set<String> unsavedScenes() {
            return unsaved;
        }

        @Override
        public void filesChanged(Set<String> paths) {
            heard.addAll(paths);
        }
    }

    public final List<Problem> problems = new CopyOnWriteArrayList<>();
    public final List<Event> events = new CopyOnWriteArrayList<>();
    public final Editor editor = new Editor();
    public final SceneManager scenes;
    public final LiveProject live;

    public RunningGame(CaveFolder folder) {
        this(AssetSource.folder(folder.root()), builder -> builder);
    }

    public RunningGame(AssetSource source, UnaryOperator<SceneManagerBuilder> setUp) {
        scenes = setUp.apply(CaveGame.builder(source).problems(problems::add)).build();
        scenes.loadNow("level");
        live = LiveProject.ofGame(scenes);
        live.attach(editor);
        live.listen((name, data) -> events.add(new Event(name, data)));
    }

    /** The fuel of an entity's lantern; -1 if the entity is not there. */
    public int fuel(String guid) {
        long entity = scenes.world().findByGuid(guid);
        return entity == 0 ? -1 : scenes.world().get(entity, Lantern.class).fuel();
    }

    public void tickUntil(BooleanSupplier done) {
        long deadline = System.nanoTime() + 20_000_000_000L;
        while (!done.getAsBoolean()) {
            assertWithMessage("still waiting after %s and %s", events, problems)
                    .that(System.nanoTime() < deadline)
                    .isTrue();
            scenes.update(1 / 60f);
            LockSupport.parkNanos(1_000_000);
        }
    }

    public <T> T await(CompletableFuture<T> future) {
        tickUntil(future::isDone);
        return future.join();
    }

    /** Runs frames until there is an event of this name, and takes it out of the list. */
    public JsonNode take(String name) {
        tickUntil(() -> has(name));
        Event event = events.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        events.remove(event);
        return event.data();
    }

    public boolean has(String name) {
        return events.stream().anyMatch(event -> event.name().equals(name));
    }

    @Override
    public void close() {
        live.close();
        scenes.close();
    }
}
