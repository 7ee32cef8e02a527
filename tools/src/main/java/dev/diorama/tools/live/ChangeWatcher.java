package dev.diorama.tools.live;

import dev.diorama.internal.files.ProjectFolders;
import dev.diorama.internal.json.Json;
import io.methvin.watcher.DirectoryChangeEvent;
import io.methvin.watcher.DirectoryWatcher;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.helpers.NOPLogger;

/** Watches a project's folder, and tells of changed files in batches once the writing has died down. */
final class ChangeWatcher implements AutoCloseable {
    private static final Duration QUIET = Duration.ofMillis(60);
    /** Some editors save by deleting a file and making it again. */
    private static final Duration QUIET_AFTER_DELETE = Duration.ofMillis(400);
    /** A log that never rests must not hold everything else up. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);
    /** The coarsest file times, which are FAT's. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(2);

    private final Path root;
    private final ScheduledExecutorService timer;
    private final Consumer<Set<String>> listener;
    private final DirectoryWatcher watcher;
    private final Set<String> changed = new TreeSet<>();
    private final Set<String> absent = new TreeSet<>();
    /** The system tells only of a folder that moves or goes, and not of the files that were in it. */
    private final NavigableSet<String> known = new TreeSet<>();

    private long deadline;
    private long lastHeardMillis = System.currentTimeMillis();
    private @Nullable Future<?> delivery;

    /** Returns once the folder is being watched. */
    ChangeWatcher(Path folder, ScheduledExecutorService timer, Consumer<Set<String>> listener) {
        this.timer = timer;
        this.listener = listener;
        try {
            root = folder.toRealPath();
            ProjectFolders.walk(root, root, each -> {}, file -> known.add(pathOf(root, file)));
            watcher = DirectoryWatcher.builder()
                    .path(root)
                    .fileHashing(false)
                    .logger(NOPLogger.NOP_LOGGER)
                    .fileTreeVisitor(
                            (start, onFolder, onFile) -> ProjectFolders.walk(root, start, onFolder::call, onFile::call))
                    .listener(this::hear)
                    .build();
        } catch (IOException failure) {
            throw Json.broken(folder.toString(), failure);
        }
        var watching = watcher.watchAsync(loop -> daemon(loop).start());
        if (watching.isCompletedExceptionally()) {
            throw Json.broken(
                    folder.toString(),
                    new IOException("it cannot be watched: "
                            + watching.handle((none, why) -> why).join()));
        }
    }

    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "diorama-hot-reload");
        thread.setDaemon(true);
        return thread;
    }

    private synchronized void hear(DirectoryChangeEvent event) throws IOException {
        if (event.eventType() == DirectoryChangeEvent.EventType.OVERFLOW) {
            // The system dropped events, as during a checkout, so only the files' times can tell.
            long since = lastHeardMillis - CLOCK_SLACK.toMillis();
            ProjectFolders.walk(root, root, folder -> {}, file -> {
                if (file.toFile().lastModified() >= since) {
                    note(file);
                }
            });
            noteVanished();
        } else if (ProjectFolders.holds(root, event.path())) {
            String path = pathOf(root, event.path());
            if (event.eventType() == DirectoryChangeEvent.EventType.DELETE) {
                // A folder of that name may be back already, with other contents.
                List.copyOf(known.subSet(path + '/', path + (char) ('/' + 1)))
                        .forEach(file -> note(root.resolve(file)));
            }
            if (!event.isDirectory()) {
                note(event.path());
            }
        }
        lastHeardMillis = System.currentTimeMillis();
    }

    private void noteVanished() {
        known.stream().map(root::resolve).filter(Files::notExists).toList().forEach(this::note);
    }

    private static String pathOf(Path root, Path file) {
        return root.relativize(file).toString().replace(File.separatorChar, '/');
    }

    private void note(Path file) {
        long now = System.nanoTime();
        if (changed.isEmpty()) {
            deadline = now + LONGEST_WAIT.toNanos();
        }
        String path = pathOf(root, file);
        changed.add(path);
        if (Files.exists(file)) {
            known.add(path);
            absent.remove(path);
        } else {
            known.remove(path);
            absent.add(path);
        }
        if (delivery != null) {
            delivery.cancel(false);
        }
        long quiet = (absent.isEmpty() ? QUIET : QUIET_AFTER_DELETE).toNanos();
        delivery = timer.schedule(this::deliver, Math.min(quiet, deadline - now), TimeUnit.NANOSECONDS);
    }

    private synchronized void deliver() {
        if (!changed.isEmpty()) {
            listener.accept(new TreeSet<>(changed));
            changed.clear();
            absent.clear();
        }
    }

    @Override
    public void close() {
        try {
            watcher.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
