package dev.diorama.tools.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.tools.cave.CaveFolder;

/** What a command gave. */
record Outcome(int code, String out, String err) {
    JsonNode json() {
        return CaveFolder.parse(out);
    }
}
