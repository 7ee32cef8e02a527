package dev.diorama.trait;

import java.util.Map;
import java.util.function.Consumer;

/**
 * A change to one trait's fields. On a prefab's instance it sees the prefab's fields with the overrides on top.
 *
 * @param trait the trait's saved name
 * @param version the version that this step leads to, from 1
 * @param change rewrites one entity's fields, and nothing else
 */
public record TraitStep(String trait, int version, Consumer<SavedFields> change) implements MigrationStep {
    /** Checks the version. */
    public TraitStep {
        requireVersion(trait, version);
    }

    static void requireVersion(String trait, int version) {
        if (version < 1) {
            throw new IllegalArgumentException("The steps of " + trait + " count from 1; files without one are at 0.");
        }
    }

    @Override
    public Map<String, Integer> versions() {
        return Map.of(trait, version);
    }
}
