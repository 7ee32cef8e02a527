package dev.diorama.tools.server;

import dev.diorama.tools.live.Editing;
import io.javalin.config.JavalinConfig;

/** An editor on the dev server: its routes, and what it holds. */
public interface Extension extends Editing {
    /** Adds routes and static files, before the server starts. The server's guards cover them all. */
    void configure(JavalinConfig config);
}
