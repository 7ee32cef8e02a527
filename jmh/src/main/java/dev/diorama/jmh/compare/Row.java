package dev.diorama.jmh.compare;

import java.util.List;

/**
 * A line of the table.
 *
 * @param floor the least ratio that Diorama aims for; 0 for none
 * @param references the fastest of these is the reference. A figure that is only reported has none
 */
record Row(String name, Unit unit, double floor, Trial ours, List<Trial> references) {
    static Row figure(String name, Unit unit, Trial ours) {
        return new Row(name, unit, 0, ours, List.of());
    }

    Row without(String peer) {
        return new Row(
                name,
                unit,
                floor,
                ours,
                references.stream().filter(trial -> !trial.name().equals(peer)).toList());
    }

    boolean isFigure() {
        return references.isEmpty();
    }
}
