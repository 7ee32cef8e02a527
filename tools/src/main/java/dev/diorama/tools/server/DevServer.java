package dev.diorama.tools.server;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.EditorPage;
import dev.diorama.tools.live.LiveApi;
import dev.diorama.tools.live.LiveProject;
import dev.diorama.tools.live.Refusal;
import dev.diorama.tools.live.SceneApi;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinBindException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/**
 * Hot reload and an HTTP server on loopback, for a game in development. Start and close it on the game thread. It touches
 * the world only inside {@link SceneManager#update}, and its threads never keep the process alive.
 */
public final class DevServer implements AutoCloseable {
    /** The port unless another is given. */
    public static final int DEFAULT_PORT = 7878;

    /** The only address that it listens on. */
    public static final String ADDRESS = "127.0.0.1";

    /** Held, because a logger that is collected forgets its level. Javalin logs only what is thrown or answered too. */
    private static final Map<Logger, Level> QUIET =
            Map.of(Logger.getLogger("org.eclipse.jetty"), Level.WARNING, Logger.getLogger("io.javalin"), Level.OFF);

    private final LiveProject live;
    private final Extension extension;
    private final EventStream events;
    private final Javalin http;

    private DevServer(LiveProject live, Extension extension) {
        this.live = live;
        this.extension = extension;
        this.events = new EventStream(live);
        live.attach(extension);
        QUIET.forEach((logger, level) -> logger.setLevel(Objects.requireNonNullElse(logger.getLevel(), level)));
        this.http = Javalin.create(config -> {
            configure(config);
            addRoutes(config.routes, new LiveApi(live), events);
            extension.configure(config);
        });
    }

    /** Serves a game, whose project must be a folder, on {@link #DEFAULT_PORT}. */
    public static DevServer start(SceneManager scenes) {
        return start(scenes, DEFAULT_PORT);
    }

    /** Serves a game on a port; 0 picks a free one. */
    public static DevServer start(SceneManager scenes, int port) {
        return start(LiveProject.ofGame(scenes), port);
    }

    /** Serves a project, which it closes when it is closed or fails to start. */
    public static DevServer start(LiveProject live, int port) {
        return start(live, port, EditorPage::new);
    }

    /** The same, with an editor of the caller's own. */
    public static DevServer start(LiveProject live, int port, Function<LiveProject, Extension> editor) {
        DevServer server = new DevServer(live, editor.apply(live));
        try {
            server.http.start(ADDRESS, port);
            return server;
        } catch (RuntimeException failure) {
            server.close();
            if (failure instanceof JavalinBindException) {
                String message = "Port " + port
                        + " is taken or reserved. Stop what uses it, or pick another; 0 finds a free one.";
                throw new ProblemException(Problem.error("port-in-use", Place.NOWHERE, message), failure);
            }
            throw failure;
        }
    }

    private static void configure(JavalinConfig config) {
        QueuedThreadPool threads = new QueuedThreadPool(200, 4);
        threads.setName("diorama-server");
        threads.setDaemon(true);
        config.unsafe.jettyInternal.server =
                new Server(threads, new ScheduledExecutorScheduler("diorama-server-timer", true), null);
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.prefer405over404 = true;
        config.http.maxRequestSize = Exchange.MAX_BODY_BYTES;
    }

    private static void addRoutes(RoutesConfig routes, SceneApi api, EventStream events) {
        routes.before(new Guard());
        routes.exception(Exception.class, (failure, context) -> refuse(context, Refusal.of(failure)));
        routes.exception(
                HttpResponseException.class,
                (failure, context) ->
                        refuse(context, new Refusal(failure.getStatus(), String.valueOf(failure.getMessage()))));
        routes.get("/api/scene-state", context -> Exchange.reply(context, api.state(parametersOf(context))));
        routes.get("/api/trait-schema", context -> Exchange.reply(context, api.schema()));
        routes.get(
                "/api/validate-scene",
                context -> Exchange.reply(
                        context, api.validate(Objects.requireNonNullElse(context.queryParam("path"), ""))));
        routes.post("/api/scene-mutate", context -> Exchange.reply(context, api.mutate(Exchange.body(context))));
        routes.get("/api/events", events);
    }

    private static Map<String, String> parametersOf(Context context) {
        Map<String, String> parameters = new HashMap<>();
        context.queryParamMap().forEach((name, values) -> values.forEach(value -> parameters.put(name, value)));
        return parameters;
    }

    private static void refuse(Context context, Refusal refusal) {
        Exchange.reply(context.status(refusal.status()), refusal.body());
    }

    /** Where it listens, such as {@code http://127.0.0.1:7878/}. */
    public URI uri() {
        return URI.create("http://" + ADDRESS + ":" + http.port() + "/");
    }

    /** Stops serving and reloading. The game goes on. */
    @Override
    public void close() {
        live.close();
        events.close();
        try {
            http.stop();
        } finally {
            extension.close();
        }
    }
}
