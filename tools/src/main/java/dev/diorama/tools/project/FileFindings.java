package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemListener;
import dev.diorama.tools.schema.NearNames;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Reports findings about the nodes of one file. */
record FileFindings(String file, ProblemListener listener) {
    void error(String code, JsonNode at, String message) {
        listener.report(Problem.error(code, JsonTrees.placeOf(file, at), message));
    }

    void warning(String code, JsonNode at, String message) {
        listener.report(Problem.warning(code, JsonTrees.placeOf(file, at), message));
    }

    /** Checks a value, which {@code what} names, and says whether it is right. */
    boolean expect(String what, JsonNode value, Predicate<JsonNode> fits, String expected) {
        if (!fits.test(value)) {
            error("wrong-type", value, what + " must be " + expected + ", but is " + JsonTrees.describe(value) + ".");
            return false;
        }
        return true;
    }

    /** Checks an optional key. */
    void expectKey(JsonNode object, String key, Predicate<JsonNode> fits, String expected) {
        if (object.has(key)) {
            expect("\"" + key + "\"", object.get(key), fits, expected);
        }
    }

    void unknownKeys(JsonNode object, List<String> known, String... alsoRead) {
        for (Map.Entry<String, JsonNode> key : object.properties()) {
            if (!known.contains(key.getKey()) && !List.of(alsoRead).contains(key.getKey())) {
                warning(
                        "unknown-key",
                        key.getValue(),
                        "The key \"" + key.getKey() + "\" means nothing here." + NearNames.hint(key.getKey(), known));
            }
        }
    }
}
