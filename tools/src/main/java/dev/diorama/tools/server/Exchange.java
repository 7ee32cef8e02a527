package dev.diorama.tools.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.live.Refusal;
import io.javalin.http.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** JSON in and out of a request, with every number's digits kept. */
public final class Exchange {
    static final int MAX_BODY_BYTES = 8 << 20;

    private Exchange() {}

    /** The request's body. One that is too large or is no JSON is refused. */
    public static JsonNode body(Context context) throws IOException {
        // A chunked body names no length for the guard to refuse.
        byte[] body = context.bodyInputStream().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            throw tooLarge();
        }
        return JsonTrees.parse("request", new ByteArrayInputStream(body));
    }

    /** Makes this the reply. */
    public static void reply(Context context, JsonNode json) {
        context.contentType("application/json; charset=utf-8").result(JsonTrees.print(json));
    }

    static Refusal tooLarge() {
        return new Refusal(413, "A request may hold at most " + (MAX_BODY_BYTES >> 20) + " MiB. Send it in parts.");
    }
}
