package dev.diorama.tools.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.tools.cave.CaveFolder;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** What a command gave. */
record Outcome(int code, String out, String err) {
    /** Runs a command in this process. */
    static Outcome run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Diorama.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        return new Outcome(code, out.toString(), err.toString());
    }

    JsonNode json() {
        return CaveFolder.parse(out);
    }
}
