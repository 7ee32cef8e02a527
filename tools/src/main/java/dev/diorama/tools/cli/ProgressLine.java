package dev.diorama.tools.cli;

import dev.diorama.tools.project.Progress;
import java.io.PrintWriter;
import java.time.Duration;

/** One line that a long run keeps rewriting on a terminal. A short run, or a pipe, gets nothing. */
final class ProgressLine implements Progress, AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMillis(250);
    private static final Duration INTERVAL = Duration.ofMillis(50);
    private static final int WIDTH = 72;

    private final PrintWriter terminal;
    private final boolean isWatched;
    private long due;
    private boolean isShown;

    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
    ProgressLine(PrintWriter terminal) {
        this(terminal, System.console() != null, PATIENCE);
    }

    ProgressLine(PrintWriter terminal, boolean isWatched, Duration patience) {
        this.terminal = terminal;
        this.isWatched = isWatched;
        this.due = System.nanoTime() + patience.toNanos();
    }

    @Override
    public void step(String path, int done, int total) {
        long now = System.nanoTime();
        if (isWatched && now - due >= 0) {
            due = now + INTERVAL.toNanos();
            isShown = true;
            String count = done + "/" + total + " ";
            show(count + Terminal.plain(path.substring(Math.max(0, count.length() + path.length() - WIDTH))));
        }
    }

    @Override
    public void close() {
        if (isShown) {
            show("");
        }
    }

    private void show(String text) {
        terminal.print(text + " ".repeat(Math.max(0, WIDTH - text.length())) + "\r");
        terminal.flush();
    }
}
