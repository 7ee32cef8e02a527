package dev.diorama.jmh.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the last whole run into the marked parts of {@code performance.md}, and draws its chart. */
final class Page {
    private Page() {}

    static void update(Path docs, Results results) throws IOException {
        List<Comparison> table = Results.comparisons(results.comparisonFile());
        Run run = Results.read(results.runFile(), Run.class);
        String growth = "Not measured: run `jmh/compare --growth`, then `jmh/compare --docs`.\n";
        if (Files.exists(results.growthFile())) {
            Run large = Results.read(results.growthFile(), Run.class);
            growth = origin(large) + Text.growth(large.sides(), table);
        }
        Path page = docs.resolve("performance.md");
        String text = Files.readString(page);
        text = fill(
                text,
                "table",
                origin(run) + "![Each row's ratio and floor](performance.svg)\n\n" + Text.comparisons(table) + "\n"
                        + Text.slowerPeers(run.sides()));
        text = fill(text, "figures", Text.figures(run.figures()));
        text = fill(text, "growth", growth);
        Files.writeString(docs.resolve("performance.svg"), Chart.of(table));
        Files.writeString(page, text);
    }

    private static String origin(Run run) {
        return "Measured by `" + run.command() + "` on " + run.machine() + ".\n\n";
    }

    private static String fill(String page, String part, String content) {
        String begin = "<!-- " + part + ":begin -->";
        String end = "<!-- " + part + ":end -->";
        int from = page.indexOf(begin);
        int to = page.indexOf(end, from);
        if (from < 0 || to < 0) {
            throw new IllegalArgumentException("performance.md needs " + begin + " and, after it, " + end + ".");
        }
        return page.substring(0, from) + begin + "\n\n" + content + "\n" + page.substring(to);
    }
}
