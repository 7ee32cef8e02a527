package dev.diorama.tools.server;

import dev.diorama.tools.live.Refusal;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.regex.Pattern;

/**
 * Runs before every route. Loopback keeps other machines out, but not the pages that are open in the developer's
 * browser: those give themselves away by their {@code Origin} or, when their name has been pointed here, their
 * {@code Host}.
 */
final class Guard implements Handler {
    /** Any port, so that a tunnel works. */
    private static final Pattern LOOPBACK =
            Pattern.compile("(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?", Pattern.CASE_INSENSITIVE);

    @Override
    public void handle(Context context) {
        context.header("Cache-Control", "no-store")
                .header("X-Content-Type-Options", "nosniff")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header(
                        "Content-Security-Policy",
                        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'");
        String host = context.header("Host");
        if (host == null || !LOOPBACK.matcher(host).matches()) {
            throw new Refusal(403, "This server answers only to localhost and 127.0.0.1.");
        }
        String origin = context.header("Origin");
        if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
            throw new Refusal(403, "This server answers only to its own pages.");
        }
        if (context.req().getContentLengthLong() > Exchange.MAX_BODY_BYTES) {
            throw Exchange.tooLarge();
        }
    }
}
