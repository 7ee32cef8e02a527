package dev.diorama.tools.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.live.LiveProject;
import dev.diorama.tools.live.Refusal;
import dev.diorama.world.Subscription;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Server-sent events. Each client has a queue that its own request's thread drains, so one that stops reading holds up
 * neither the game nor the others.
 */
final class EventStream implements Handler, AutoCloseable {
    private static final int MAX_CLIENTS = 64;
    private static final int MAX_BACKLOG = 10_000;
    private static final long HEARTBEAT_SECONDS = 5;
    private static final String HEARTBEAT = ":\n\n";
    private static final String END = "";

    private final Set<BlockingQueue<String>> clients = ConcurrentHashMap.newKeySet();
    private final Subscription subscription;

    EventStream(LiveProject live) {
        subscription = live.listen(this::send);
    }

    private void send(String event, JsonNode data) {
        String message = messageOf(event, data);
        for (BlockingQueue<String> client : clients) {
            if (client.size() < MAX_BACKLOG) {
                client.add(message);
            } else {
                end(client);
            }
        }
    }

    private static String messageOf(String event, JsonNode data) {
        return "event: " + event + "\ndata: " + JsonTrees.text(data) + "\n\n";
    }

    @Override
    public void handle(Context context) throws InterruptedException {
        if (clients.size() >= MAX_CLIENTS) {
            throw new Refusal(503, "There are " + MAX_CLIENTS + " event streams open already. Close one.");
        }
        BlockingQueue<String> client = new LinkedBlockingQueue<>();
        client.add(messageOf("hello", JsonTrees.object()));
        clients.add(client);
        context.contentType("text/event-stream; charset=utf-8").header("Connection", "close");
        try {
            OutputStream out = context.res().getOutputStream();
            for (String message = next(client); !message.equals(END); message = next(client)) {
                out.write(message.getBytes(UTF_8));
                out.flush();
            }
        } catch (IOException clientLeft) {
            // That is how a stream ends.
        } finally {
            clients.remove(client);
        }
    }

    /** Only a write shows that a client has left, so a quiet stream gets comments. */
    private static String next(BlockingQueue<String> client) throws InterruptedException {
        return Objects.requireNonNullElse(client.poll(HEARTBEAT_SECONDS, TimeUnit.SECONDS), HEARTBEAT);
    }

    private void end(BlockingQueue<String> client) {
        clients.remove(client);
        client.add(END);
    }

    @Override
    public void close() {
        subscription.cancel();
        clients.forEach(this::end);
    }
}
