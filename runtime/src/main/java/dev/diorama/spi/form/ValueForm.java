package dev.diorama.spi.form;

import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.Values;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * For generated code: how a value that is an object is saved, copied and compared. {@link ValueForms} has the forms
 * that every trait shares; the processor writes one for each record that is not flattened into columns.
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

    /** A stored value as a game may have it: with copies of its arrays and vectors, which are never changed in place. */
    public V expose(V value) {
        return value;
    }

    /** Whether an entity is within, so that the order in memory is not the order in a file. */
    public boolean holdsEntities() {
        return false;
    }

    /** Whether a file may name, outside any inner collection, a constant or a case that is gone. */
    public boolean mayRetire() {
        return false;
    }

    /** The order in sets and maps, for a value that can be a key. Any other is sorted by its {@link SortKey}. */
    @Nullable
    Comparator<V> order() {
        return null;
    }

    /** The value that a map's key spells, or null if it spells none. */
    public @Nullable V parseKey(String text, FormReader in) {
        return null;
    }

    /** What a key must be, for a message. */
    public String describeKey() {
        return "a value of its type";
    }

    /** The value as a map's key, or null for an entity that is gone. */
    public @Nullable String keyText(V value, FormWriter out) {
        return value.toString();
    }

    /** Whether two values would be saved alike. */
    public boolean same(V value, V other) {
        return value.equals(other);
    }

    /** Rewrites the references within. Gives the same instance when none changes, and null for a reference that is dropped. */
    public @Nullable V remap(V value, ReferenceMapper mapper) {
        return value;
    }

    /** Shows {@code visitor} the asset references within. */
    public void visitAssets(V value, AssetVisitor visitor) {}
}
