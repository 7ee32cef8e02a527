package dev.diorama.jmh.compare;

import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code comparison.json}. The reference and the ratio are null when only our side ran.
 *
 * @param ratio the reference's time over ours
 * @param error how far the ratio may be off either way, or {@code ours} if there is no ratio
 */
record Comparison(
        String row,
        double ours,
        @Nullable Double reference,
        @Nullable String referenceName,
        String unit,
        @Nullable Double ratio,
        double error) {

    static Comparison of(Figure ours, @Nullable Figure reference) {
        if (reference == null) {
            return new Comparison(ours.row(), ours.median(), null, null, ours.unit(), null, ours.spread());
        }
        double ratio = reference.median() / ours.median();
        double error = ratio * Math.hypot(ours.spread() / ours.median(), reference.spread() / reference.median());
        return new Comparison(
                ours.row(), ours.median(), reference.median(), reference.name(), ours.unit(), ratio, error);
    }

    double relativeError() {
        return error / (ratio == null ? ours : ratio);
    }
}
