package dev.diorama.tools.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * A session's two streams as the SDK gets them. Left to itself it stops reading for good at a line that is no message,
 * and drops the replies that are still queued when its input ends. So such a line is answered here, and the end is held
 * back until every request has its reply.
 */
final class Conversation {
    private static final long PATIENCE_SECONDS = 30;
    private static final int PARSE_ERROR = -32700;
    private static final int INVALID_REQUEST = -32600;

    final InputStream in = new Messages();
    final OutputStream out = new Replies();

    private final McpJsonMapper json;
    private final BufferedReader fromClient;
    private final OutputStream toClient;
    private final Runnable onEnd;
    private final Semaphore replies = new Semaphore(0);
    private int requests;

    Conversation(McpJsonMapper json, InputStream fromClient, OutputStream toClient, Runnable onEnd) {
        this.json = json;
        this.fromClient = new BufferedReader(new InputStreamReader(fromClient, UTF_8));
        this.toClient = toClient;
        this.onEnd = onEnd;
    }

    /** Empty at the end. */
    private String nextMessage() throws IOException {
        for (String line = fromClient.readLine(); line != null; line = fromClient.readLine()) {
            try {
                requests += McpSchema.deserializeJsonRpcMessage(json, line) instanceof McpSchema.JSONRPCRequest ? 1 : 0;
                return line + "\n";
            } catch (IOException | RuntimeException malformed) {
                send((line.isBlank() ? "" : refusalOf(line) + "\n").getBytes(UTF_8));
            }
        }
        try {
            while (requests > 0 && replies.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                requests--;
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        onEnd.run();
        return "";
    }

    private static String refusalOf(String line) {
        ObjectNode reply = JsonTrees.object().put("jsonrpc", "2.0").putNull("id");
        try {
            JsonNode id = JsonTrees.parse("request", line).path("id");
            if (id.isTextual() || id.isNumber()) {
                reply.set("id", id);
            }
            reply.putObject("error").put("code", INVALID_REQUEST).put("message", "This JSON is no JSON-RPC request.");
        } catch (ProblemException notJson) {
            reply.putObject("error").put("code", PARSE_ERROR).put("message", "A line is no JSON.");
        }
        return JsonTrees.text(reply);
    }

    private synchronized void send(byte[] line) throws IOException {
        toClient.write(line);
        toClient.flush();
    }

    private final class Messages extends InputStream {
        private ByteBuffer message = ByteBuffer.allocate(0);

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (!message.hasRemaining()) {
                message = UTF_8.encode(nextMessage());
            }
            int count = Math.min(length, message.remaining());
            message.get(buffer, offset, count);
            return count == 0 && length > 0 ? -1 : count;
        }
    }

    private final class Replies extends OutputStream {
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();

        @Override
        public void write(int value) throws IOException {
            line.write(value);
            if (value == '\n') {
                send(line.toByteArray());
                line.reset();
                replies.release();
            }
        }
    }
}
