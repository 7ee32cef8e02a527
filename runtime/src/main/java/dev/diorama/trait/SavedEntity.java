package dev.diorama.trait;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * An entity's traits as an older file holds them, for an {@link EntityStep} to change. Naming a trait that the step does
 * not list fails the load.
 */
public interface SavedEntity {
    /** Whether the entity has a trait. */
    boolean has(String trait);

    /** A trait's fields, whose changes show here; null if the entity lacks it. */
    @Nullable
    SavedFields get(String trait);

    /** A trait's fields, after adding the trait with none if the entity lacks it. */
    @CanIgnoreReturnValue
    SavedFields add(String trait);

    /** Removes a trait and its data, if the entity has it. */
    void remove(String trait);

    /** Moves a field's value, whatever its type, to a trait that is added if need be. One that a file leaves out gets its new default. */
    void move(String trait, String field, String toTrait, String toField);
}
