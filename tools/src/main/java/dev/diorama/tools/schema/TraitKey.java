package dev.diorama.tools.schema;

import org.jspecify.annotations.Nullable;

/**
 * The pattern of the records that stand for traits which have none. It spells out its methods because those that the
 * compiler would write name this class, which a hidden copy is not.
 */
record TraitKey() {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return "TraitKey";
    }
}
