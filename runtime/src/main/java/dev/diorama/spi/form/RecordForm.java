package dev.diorama.spi.form;

import dev.diorama.trait.FieldNames;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.List;

/**
 * For generated code: a value that a file holds as an object of fields.
 *
 * @param <V> the value's type
 */
public abstract class RecordForm<V> extends ValueForm<V> {
    private final boolean holdsEntities;
    private final boolean mayRetire;

    /** For generated code. */
    protected RecordForm(boolean holdsEntities, boolean mayRetire) {
        this.holdsEntities = holdsEntities;
        this.mayRetire = mayRetire;
    }

    /** An enum's constant, as a case of a sealed interface. */
    public static <V> RecordForm<V> constant(V constant) {
        FieldNames none = new FieldNames(List.of());
        return new RecordForm<V>(false, false) {
            @Override
            public V read(ValueReader in) {
                if (in.beginObject()) {
                    // Keeps any other key, and leaves the object.
                    in.nextField(none);
                }
                return constant;
            }

            @Override
            public void writeFields(V value, ValueWriter out) {}

            @Override
            public boolean describes(Object value) {
                return constant.equals(value);
            }
        };
    }

    /** Whether a value is of this form, among the cases of a sealed interface. */
    public abstract boolean describes(Object value);

    /** Writes the names and values, without the braces around them. */
    public abstract void writeFields(V value, ValueWriter out);

    @Override
    public final void write(V value, ValueWriter out) {
        out.beginObject();
        writeFields(value, out);
        out.endObject();
    }

    @Override
    public final boolean holdsEntities() {
        return holdsEntities;
    }

    @Override
    public final boolean mayRetire() {
        return mayRetire;
    }
}
