package dev.diorama.testgame;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.function.Executable;

/** Shorthands for the tests of this package. JSON is written with single quotes. */
public final class Trees {
    private Trees() {}

    public static JsonNode json(String text) {
        return JsonTrees.parse("a.json", text.replace('\'', '"'));
    }

    public static ObjectNode object(String text) {
        return (ObjectNode) json(text);
    }

    public static String text(JsonNode tree) {
        return JsonTrees.text(tree).replace('"', '\'');
    }

    public static Problem refusal(Executable work) {
        return assertThrows(ProblemException.class, work).problem();
    }

    public static List<String> codes(List<Problem> problems) {
        return problems.stream().map(Problem::code).toList();
    }

    public static Path samples() {
        Path samples = Path.of("../../shared/samples");
        assumeTrue(Files.isDirectory(samples), "Skipped: there is no shared/samples folder beside the checkout.");
        return samples;
    }

    public static ObjectNode sample(String path) {
        return (ObjectNode) JsonTrees.parse(AssetSource.folder(samples()), path);
    }
}
