package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;

/** Ends one mutation op before it has changed anything. */
final class OpRefused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final String code;
    final transient JsonNode at;

    /** A refusal of the op as a whole. */
    OpRefused(String code, String message) {
        this(code, MissingNode.getInstance(), message);
    }

    OpRefused(String code, JsonNode at, String message) {
        super(message, null, false, false);
        this.code = code;
        this.at = at;
    }
}
