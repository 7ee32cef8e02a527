package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;

/** A request that is turned down, with the HTTP status and the JSON that say why. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final ObjectNode body;

    /** A refusal whose body is {@code {"error": message}}. */
    public Refusal(int status, String message) {
        super(message);
        this.status = status;
        this.body = JsonTrees.object().put("error", message);
    }

    /** How any failure of a request is answered. */
    public static Refusal of(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        if (failure instanceof ProblemException refused) {
            String code = refused.problem().code();
            Refusal refusal = new Refusal(statusOf(code), refused.problem().toString());
            refusal.body.put("code", code);
            return refusal;
        }
        return failure instanceof IllegalArgumentException && failure.getMessage() != null
                ? new Refusal(400, failure.getMessage())
                : new Refusal(500, failure.toString());
    }

    private static int statusOf(String code) {
        return switch (code) {
            case AssetPaths.OUTSIDE_PROJECT -> 403;
            case "missing-file" -> 404;
            case "unwritable-file" -> 500;
            default -> 400;
        };
    }

    /** Adds a key to the body. */
    public Refusal with(String key, JsonNode value) {
        body.set(key, value);
        return this;
    }

    /** The HTTP status. */
    public int status() {
        return status;
    }

    /** The reply. */
    public JsonNode body() {
        return body;
    }
}
