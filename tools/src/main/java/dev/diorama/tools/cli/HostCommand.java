package dev.diorama.tools.cli;

import dev.diorama.scene.SceneManager;
import dev.diorama.tools.live.LiveProject;
import dev.diorama.tools.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** A command that keeps a world running with no game around it. The calling thread is the game thread. */
abstract class HostCommand extends ProjectCommand {
    private static final long FRAME_MILLIS = 16;
    private static final long CLOSING_SECONDS = 10;

    final CountDownLatch stop = new CountDownLatch(1);

    @Parameters(paramLabel = "SCENE", arity = "0..1", description = "A scene's file to load, or the project's folder.")
    @Nullable
    Path scene;

    /** Runs frames until {@link #stop} opens or the process is told to end, then closes the front end. */
    @SuppressWarnings("try") // The front end works on threads of its own.
    final int host(Function<LiveProject, AutoCloseable> frontEnd) throws Exception {
        Path argument = Objects.requireNonNullElse(scene, Path.of("."));
        Root project = rootFor(argument);
        Project files = game().apply(project);
        CountDownLatch closed = new CountDownLatch(1);
        try (SceneManager scenes = files.newManager(problem -> Terminal.print(err(), List.of(project.shown(problem))));
                LiveProject live = LiveProject.headless(scenes, files)) {
            if (!Files.isDirectory(argument)) {
                String path = scenePath(project, argument);
                within(project, () -> scenes.loadNow(path));
            }
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stopAndWait(closed)));
            try (AutoCloseable running = frontEnd.apply(live)) {
                for (long last = System.nanoTime(); !stop.await(FRAME_MILLIS, TimeUnit.MILLISECONDS); ) {
                    long now = System.nanoTime();
                    scenes.update((now - last) / 1e9f);
                    last = now;
                }
            }
        } finally {
            closed.countDown();
        }
        return Diorama.FINE;
    }

    private void stopAndWait(CountDownLatch closed) {
        stop.countDown();
        try {
            if (!closed.await(CLOSING_SECONDS, TimeUnit.SECONDS)) {
                err().println("Gave up waiting for the world to close.");
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    final int checked(int port) {
        if (port < 0 || port > 0xFFFF) {
            throw new ParameterException(spec.commandLine(), "A port is a number from 0 to 65535, not " + port + ".");
        }
        return port;
    }
}
