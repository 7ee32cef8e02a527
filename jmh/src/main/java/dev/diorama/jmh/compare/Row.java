package dev.diorama.jmh.compare;

import java.util.List;

/**
 * A line of the table.
 *
 * @param floor the least ratio that Diorama aims for
 * @param references the fastest of these is the reference. A figure that is only reported has none
 */
record Row(String name, Unit unit, double floor, Trial ours, List<Trial> references) {
    static Row figure(String name, Unit unit, Trial ours) {
        return new Row(name, unit, 0, ours, List.of());
    }

    boolean isFigure() {
        return references.isEmpty();
    }
}
