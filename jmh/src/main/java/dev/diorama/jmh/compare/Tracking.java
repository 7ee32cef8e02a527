package dev.diorama.jmh.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the rows that have become worse since an earlier run. */
final class Tracking {
    /** What two runs of the same code may differ by even when the samples within each agree. */
    private static final double BETWEEN_RUNS = 0.15;

    private Tracking() {}

    /** A line for each regression. Ratios are compared where both runs have them, since they outlive a machine. */
    static List<String> regressions(List<Comparison> earlier, List<Comparison> now) {
        List<String> found = new ArrayList<>();
        for (Comparison after : now) {
            for (Comparison before : earlier) {
                if (before.row().equals(after.row())) {
                    judge(before, after).ifPresent(found::add);
                }
            }
        }
        return found;
    }

    private static Optional<String> judge(Comparison before, Comparison after) {
        Double was = before.ratio();
        Double is = after.ratio();
        double slowdown = after.ours() / before.ours();
        String change = Text.number(before.ours()) + " to " + Text.number(after.ours()) + " " + after.unit();
        if (was != null && is != null) {
            slowdown = was / is;
            change = "a ratio of " + Text.number(was) + " to " + Text.number(is);
        }
        double noise = 1 + BETWEEN_RUNS + 2 * (before.relativeError() + after.relativeError());
        return slowdown <= noise
                ? Optional.empty()
                : Optional.of(after.row() + " went from " + change + ": " + Text.number(slowdown)
                        + " times worse, where noise explains " + Text.number(noise) + ".");
    }
}
