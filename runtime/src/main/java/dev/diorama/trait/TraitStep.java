package dev.diorama.trait;

import java.util.function.Consumer;

/**
 * One change to how a game saves a trait. It runs on every file whose {@code traitVersions} has the trait below
 * {@code version}, overrides included, on whichever thread reads the file.
 *
 * @param trait the trait's saved name
 * @param version the version that this step leads to, from 1
 * @param change rewrites one entity's fields, and nothing else
 */
public record TraitStep(String trait, int version, Consumer<SavedFields> change) {
    /** Checks the version. */
    public TraitStep {
        if (version < 1) {
            throw new IllegalArgumentException("The steps of " + trait + " count from 1; files without one are at 0.");
        }
    }
}
