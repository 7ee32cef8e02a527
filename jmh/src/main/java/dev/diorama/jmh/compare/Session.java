package dev.diorama.jmh.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** One run of some rows. A trial that several rows share is measured once. */
final class Session {
    final List<Comparison> comparisons = new ArrayList<>();
    /** Every side of every row, the slower peers too. */
    final List<Figure> sides = new ArrayList<>();
    /** The rows that have no reference. */
    final List<Figure> figures = new ArrayList<>();

    private final Options options;
    private final BiFunction<Trial, Effort, List<Double>> fork;
    private final Map<Trial, List<List<Double>>> forksDone = new HashMap<>();

    Session(Options options, BiFunction<Trial, Effort, List<Double>> fork) {
        this.options = options;
        this.fork = fork;
    }

    /**
     * Runs each side once, then ours and the fastest reference in turns, so that a drift in the machine's speed meets
     * both.
     */
    void measure(Row row) {
        Trial ours = (options.growth() ? row.ours().atMillion() : row.ours()).inJvm(options.ourJvm());
        List<Trial> references = options.oursOnly() ? List.of() : row.references();
        for (int round = 1; round <= effort(ours).forks(); round++) {
            sample(row, ours, round);
            if (!references.isEmpty()) {
                sample(row, fastest(row, references), round);
            }
        }
        if (row.isFigure()) {
            figures.add(sample(row, ours, 1));
            return;
        }
        Figure reference = references.isEmpty() ? null : sample(row, fastest(row, references), 1);
        comparisons.add(Comparison.of(sample(row, ours, 1), reference));
        sides.add(sample(row, ours, 1));
        references.forEach(peer -> sides.add(sample(row, peer, 1)));
    }

    private Trial fastest(Row row, List<Trial> references) {
        return Collections.min(
                references,
                Comparator.comparingDouble(peer -> sample(row, peer, 1).median()));
    }

    private Effort effort(Trial trial) {
        return trial.kind().effort(options.quick());
    }

    /** Sums up all of a trial's forks, having run this many of them if its kind allows. */
    private Figure sample(Row row, Trial trial, int forks) {
        List<List<Double>> done = forksDone.computeIfAbsent(trial.named(""), key -> new ArrayList<>());
        while (done.size() < Math.min(forks, effort(trial).forks())) {
            done.add(fork.apply(trial, effort(trial)));
        }
        return Figure.of(
                row.name(),
                trial.name(),
                row.unit().label,
                done.stream()
                        .flatMap(List::stream)
                        .mapToDouble(raw -> row.unit().convert(raw, trial.entities()))
                        .toArray());
    }
}
