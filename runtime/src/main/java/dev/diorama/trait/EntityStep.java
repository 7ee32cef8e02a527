package dev.diorama.trait;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A change to several traits of an entity at once, or to which of them it has. It runs on each entity that has any of
 * them, and takes its turn among the other steps of each.
 *
 * @param versions every trait that the step reads or changes, by saved name, with the version that it leads that one to
 * @param change rewrites one entity, and nothing else
 */
public record EntityStep(Map<String, Integer> versions, Consumer<SavedEntity> change) implements MigrationStep {
    /** Checks the versions. */
    public EntityStep {
        if (versions.isEmpty()) {
            throw new IllegalArgumentException("A step needs a trait, by whose version it is known to have run.");
        }
        versions.forEach(TraitStep::requireVersion);
        versions = Collections.unmodifiableMap(new TreeMap<>(versions));
    }
}
