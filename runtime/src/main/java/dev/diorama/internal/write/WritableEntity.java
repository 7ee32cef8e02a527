package dev.diorama.internal.write;

import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.spi.Columns;
import org.jspecify.annotations.Nullable;

/** Something whose traits can be written: an entity, or a member of a compiled prefab. */
public interface WritableEntity {
    /** Stands in until an output is told whose row it writes. */
    WritableEntity NOBODY = new WritableEntity() {};

    /** The columns that hold a trait, or null if the subject does not have it. */
    default @Nullable Columns<?> columns(int trait) {
        return null;
    }

    default int row(int trait) {
        return 0;
    }

    default PreservedData kept() {
        return PreservedData.NOTHING;
    }

    default boolean isActive() {
        return true;
    }

    /** A string, or a {@code Long} inside a prefab. */
    default Object parent() {
        return "";
    }

    default String guid() {
        return "";
    }

    /** Sees a long that is not declared to be or not to be an entity. */
    default void noteUnmarked(long value, String field) {}

    /** How a stored reference is written: a string, or a {@code Long} inside a prefab. */
    default Object spell(long stored) {
        return "";
    }
}
