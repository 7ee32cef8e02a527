package dev.diorama.jmh.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The command line. */
record Options(
        boolean help,
        boolean docs,
        boolean quick,
        boolean growth,
        boolean oursOnly,
        List<Row> rows,
        List<String> ourJvm,
        @Nullable Path against) {

    static final String USAGE = """
            Usage: jmh/compare [--quick] [--rows A,B] [--ours] [--our-jvm FLAG]... [--against FILE]
                   jmh/compare --growth [--quick] [--rows A,B]
                   jmh/compare --docs

              --quick         Fewer and shorter samples
              --rows A,B      Only these rows; * stands for any text, as in 'propagate*'
              --ours          Only Diorama's side
              --our-jvm FLAG  A JVM flag for the forks of Diorama's side alone
              --against FILE  Exit 1 if a row is worse than in this earlier comparison.json, beyond the noise
              --growth        Diorama's side at a million entities, into growth.json
              --docs          Measure nothing; write the last whole run into docs/performance.md

            Results go to jmh/target, or to jmh/target/partial with --rows, --ours or --our-jvm.
            """;

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    static Options parse(String... args) {
        Set<String> flags = new HashSet<>();
        List<String> names = new ArrayList<>();
        List<String> ourJvm = new ArrayList<>();
        Path against = null;
        for (Iterator<String> words = List.of(args).iterator(); words.hasNext(); ) {
            String word = words.next();
            switch (word) {
                case "--help", "--docs", "--quick", "--growth", "--ours" -> flags.add(word);
                case "--rows" -> names.addAll(List.of(value(word, words).split("\\s*,\\s*", -1)));
                case "--our-jvm" -> ourJvm.add(value(word, words));
                case "--against" -> against = Path.of(value(word, words));
                default -> throw new IllegalArgumentException("There is no option " + word + ". Try --help.");
            }
        }
        boolean growth = flags.contains("--growth");
        if (flags.contains("--docs") && args.length > 1) {
            throw new IllegalArgumentException("--docs measures nothing, so it takes no other option.");
        }
        if (growth && against != null) {
            throw new IllegalArgumentException("--against tracks the table, so it does not go with --growth.");
        }
        return new Options(
                flags.contains("--help"),
                flags.contains("--docs"),
                flags.contains("--quick"),
                growth,
                growth || flags.contains("--ours"),
                names.isEmpty() ? everyRow(growth) : Rows.matching(names),
                ourJvm,
                against);
    }

    private static String value(String option, Iterator<String> words) {
        if (!words.hasNext()) {
            throw new IllegalArgumentException(option + " needs a value.");
        }
        return words.next();
    }

    /** Growth leaves out the rows at other sizes, and those whose own side is that of an earlier row. */
    private static List<Row> everyRow(boolean growth) {
        Set<Trial> seen = new HashSet<>();
        return Rows.ALL.stream()
                .filter(row -> !growth
                        || (row.floor() > 0
                                && row.ours().entities() == Trial.USUAL_SIZE
                                && seen.add(row.ours().atMillion())))
                .toList();
    }

    /** Whether the results are unfit to replace those of a whole run. */
    boolean isPartial() {
        return !rows.equals(everyRow(growth)) || !ourJvm.isEmpty() || (oursOnly && !growth);
    }
}
