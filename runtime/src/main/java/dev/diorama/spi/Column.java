package dev.diorama.spi;

import dev.diorama.spi.form.ValueForm;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One of a trait's arrays. Whatever copies, compares, hashes or cooks rows in bulk goes by these.
 *
 * @param path the saved names of its field, from the trait down
 * @param form how a saved object is written and compared; null for any other column
 */
public record Column(String path, Kind kind, @Nullable ValueForm<?> form) {
    /** What a column holds. */
    public enum Kind {
        /** Saved primitives. */
        NUMBER,
        /** Saved handles. */
        REFERENCE,
        /** Saved objects that never change, so that rows can share them. */
        VALUE,
        /** Saved objects with a codec's value within, which a copy must copy. */
        CODED,
        /** Runtime-only primitives or enum constants. */
        RUNTIME_VALUE,
        /** Any other runtime-only object. It is the game's, and is never copied. */
        RUNTIME_OBJECT
    }

    /** Whether files hold it. */
    public boolean isSaved() {
        return kind != Kind.RUNTIME_VALUE && kind != Kind.RUNTIME_OBJECT;
    }

    /** The form of a column of saved objects. */
    @SuppressWarnings("unchecked") // It is given only that column's values.
    public ValueForm<Object> objectForm() {
        return (ValueForm<Object>) Objects.requireNonNull(form);
    }

    /** Copies the first rows of one such array to another, sharing nothing mutable. */
    @SuppressWarnings("SuspiciousSystemArraycopy")
    public void copy(Object from, Object to, int rows) {
        if (kind != Kind.CODED) {
            System.arraycopy(from, 0, to, 0, rows);
            return;
        }
        for (int row = 0; row < rows; row++) {
            Object value = ((Object[]) from)[row];
            ((Object[]) to)[row] = value == null ? null : objectForm().copy(value);
        }
    }
}
