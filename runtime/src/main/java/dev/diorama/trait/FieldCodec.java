package dev.diorama.trait;

import java.util.Objects;

/**
 * Saves a field that {@code @SavedWith} names it on. One instance serves every world and thread, so it keeps no state.
 *
 * @param <V> the field's type
 */
public interface FieldCodec<V> {
    /** A new value for a field that has been given none. */
    V initial();

    /** Reads exactly one value. An exception fails the load, naming the file and line. */
    V read(ValueReader in);

    /** Writes exactly one value. */
    void write(V value, ValueWriter out);

    /** A value that shares nothing mutable with this one. */
    V copy(V value);

    /** Whether two values would be saved alike. */
    default boolean same(V a, V b) {
        return Objects.deepEquals(a, b);
    }
}
