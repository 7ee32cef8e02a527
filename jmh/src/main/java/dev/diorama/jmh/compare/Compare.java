package dev.diorama.jmh.compare;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;

/** The program behind {@code jmh/compare}. It exits with 1 for a regression, 2 for bad usage and 3 for a failure. */
public final class Compare {
    private final Path checkout;
    private final PrintStream out;
    private final BiFunction<Trial, Effort, List<Double>> fork;

    Compare(Path checkout, PrintStream out, BiFunction<Trial, Effort, List<Double>> fork) {
        this.checkout = checkout;
        this.out = out;
        this.fork = fork;
    }

    /** Runs in the checkout that the property {@code checkout} names, or else in the current folder. */
    public static void main(String[] args) {
        try {
            System.exit(new Compare(Path.of(System.getProperty("checkout", "")), System.out, Forks::run).run(args));
        } catch (IllegalArgumentException usage) {
            System.err.println(usage.getMessage());
            System.exit(2);
        } catch (IOException | RuntimeException failure) {
            failure.printStackTrace(System.err);
            System.exit(3);
        }
    }

    int run(String... args) throws IOException {
        Options options = Options.parse(args);
        Results whole = new Results(checkout.resolve("jmh/target"));
        if (options.help()) {
            out.print(Options.USAGE);
            return 0;
        }
        if (options.docs()) {
            Page.update(checkout.resolve("docs"), whole);
            out.println("Wrote docs/performance.md and docs/performance.svg.");
            return 0;
        }
        // Read first, since it may be the file that this run replaces.
        Path against = options.against();
        List<Comparison> earlier = against == null ? List.of() : baseline(against, options.rows());
        Session session = measure(options);
        Results results = options.isPartial() ? new Results(whole.folder().resolve("partial")) : whole;
        Run run = new Run(
                ("jmh/compare " + String.join(" ", args)).strip(), Run.thisMachine(), session.sides, session.figures);
        if (options.growth()) {
            Results.write(results.growthFile(), run);
            Path table = whole.comparisonFile();
            print(Text.growth(run.sides(), Files.exists(table) ? Results.comparisons(table) : List.of()));
        } else {
            Results.write(results.comparisonFile(), session.comparisons);
            Results.write(results.runFile(), run);
            print(Text.comparisons(session.comparisons));
            print(Text.slowerPeers(run.sides()));
        }
        print(Text.figures(run.figures()));
        print(run.machine() + "\nThe results are in " + results.folder() + ".\n");
        if (against == null) {
            return 0;
        }
        List<String> regressions = Tracking.regressions(earlier, session.comparisons);
        print((regressions.isEmpty() ? "No regression against " + against + "." : String.join("\n", regressions))
                + "\n");
        return regressions.isEmpty() ? 0 : 1;
    }

    private List<Comparison> baseline(Path file, List<Row> rows) throws IOException {
        List<Comparison> earlier = Results.comparisons(file);
        List<String> untracked = rows.stream()
                .map(Row::name)
                .filter(name -> earlier.stream().noneMatch(row -> name.equals(row.row())))
                .toList();
        if (untracked.size() == rows.size()) {
            throw new IllegalArgumentException(file + " has none of the rows that would run.");
        }
        if (!untracked.isEmpty()) {
            out.println("Not in " + file + ", so not tracked: " + String.join(", ", untracked) + ".");
        }
        return earlier;
    }

    private Session measure(Options options) {
        Session session = new Session(options, fork);
        for (Row row : options.rows()) {
            long start = System.nanoTime();
            out.print(row.name() + " ... ");
            out.flush();
            session.measure(row);
            out.println(Math.round((System.nanoTime() - start) / 1e9) + " s");
        }
        return session;
    }

    private void print(String block) {
        if (!block.isEmpty()) {
            out.print("\n" + block);
        }
    }
}
