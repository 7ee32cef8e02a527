package dev.diorama.jmh.compare;

import java.util.Arrays;

/**
 * The samples of one side of a row, summed up.
 *
 * @param spread half the distance between the quartiles
 */
record Figure(
        String row, String name, String unit, double median, double spread, double least, double most, int samples) {
    static Figure of(String row, String name, String unit, double... samples) {
        double[] sorted = Arrays.stream(samples).sorted().toArray();
        return new Figure(
                row,
                name,
                unit,
                quantile(sorted, 0.5),
                (quantile(sorted, 0.75) - quantile(sorted, 0.25)) / 2,
                sorted[0],
                sorted[sorted.length - 1],
                sorted.length);
    }

    private static double quantile(double[] sorted, double share) {
        double place = share * (sorted.length - 1);
        double below = sorted[(int) place];
        return below + (place - (int) place) * (sorted[(int) Math.ceil(place)] - below);
    }
}
