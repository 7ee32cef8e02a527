package dev.diorama.spi;

import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import org.jspecify.annotations.Nullable;

/**
 * For generated code: how a value that is an object is saved, copied and compared. {@link ValueForms} has the forms
 * of lists, enums and codecs; the processor writes one for each record that a list holds.
 *
 * @param <V> the value's type
 */
public abstract class ValueForm<V> {
    /** For generated code. */
    protected ValueForm() {}

    /** Reads one value, starting from its defaults. */
    public abstract V read(ValueReader in);

    /** Reads one value, or gives {@code fallback} where the file has the wrong type. */
    public V read(ValueReader in, V fallback) {
        return read(in);
    }

    /** Writes one value. */
    public abstract void write(V value, ValueWriter out);

    /** Checks a value from the game, and gives one that shares nothing mutable with it. */
    public V accept(@Nullable V value, String field) {
        return copy(Values.required(value, field));
    }

    /** As {@link #accept(Object, String)}, except that what a row already holds is not copied. */
    public final V accept(@Nullable V value, @Nullable V held, String field) {
        return value != null && value == held ? value : accept(value, field);
    }

    /** A stored value that shares nothing mutable with this one. */
    public V copy(V value) {
        return value;
    }

    /** Whether two values would be saved alike. */
    public boolean same(V value, V other) {
        return value.equals(other);
    }

    /** Rewrites the references within. Gives the same instance when none changes. */
    public V remap(V value, ReferenceMapper mapper) {
        return value;
    }

    /** Shows {@code visitor} the asset references within. */
    public void visitAssets(V value, AssetVisitor visitor) {}
}
