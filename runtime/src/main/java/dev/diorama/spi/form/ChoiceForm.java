package dev.diorama.spi.form;

import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.Values;
import dev.diorama.trait.FieldNames;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * For generated code: a sealed interface, which a file holds as the object of one case with its name under {@code type}.
 *
 * @param <V> the interface
 */
public final class ChoiceForm<V> extends ValueForm<V> {
    /** The key that names the case. */
    public static final String TYPE = "type";

    private final FieldNames names;
    private final List<RecordForm<? extends V>> cases;
    private final boolean hasFallback;
    private final Supplier<V> standIn;

    /** {@code standIn} makes the fallback if one is declared, or else the first case. */
    public ChoiceForm(FieldNames names, List<RecordForm<? extends V>> cases, boolean hasFallback, Supplier<V> standIn) {
        this.names = names;
        this.cases = cases;
        this.hasFallback = hasFallback;
        this.standIn = standIn;
    }

    private int indexOf(V value) {
        for (int index = 0; index < cases.size(); index++) {
            if (cases.get(index).describes(value)) {
                return index;
            }
        }
        throw new IllegalStateException(
                "A sealed interface gained the case " + value + " after its trait was compiled. Rebuild the trait.");
    }

    @SuppressWarnings("unchecked") // That form describes the value.
    private RecordForm<V> formOf(V value) {
        return (RecordForm<V>) cases.get(indexOf(value));
    }

    @Override
    public V read(ValueReader in) {
        V value = ((FormReader) in).<V>readCase(names, cases);
        return value != null ? value : accept(standIn.get(), TYPE);
    }

    @Override
    public V read(ValueReader in, V fallback) {
        if (hasFallback) {
            return read(in);
        }
        V value = ((FormReader) in).<V>readCase(names, cases);
        return value != null ? value : fallback;
    }

    @Override
    public void write(V value, ValueWriter out) {
        out.beginObject();
        out.name(TYPE);
        out.writeString(names.name(indexOf(value)));
        formOf(value).writeFields(value, out);
        out.endObject();
    }

    @Override
    public V accept(@Nullable V value, String field) {
        return formOf(Values.required(value, field)).accept(value, field);
    }

    @Override
    public V copy(V value) {
        return formOf(value).copy(value);
    }

    @Override
    public V expose(V value) {
        return formOf(value).expose(value);
    }

    @Override
    public boolean holdsEntities() {
        return cases.stream().anyMatch(RecordForm::holdsEntities);
    }

    @Override
    public boolean mayRetire() {
        return true;
    }

    @Override
    public boolean same(V value, V other) {
        return formOf(value).describes(other) && formOf(value).same(value, other);
    }

    @Override
    public @Nullable V remap(V value, ReferenceMapper mapper) {
        return formOf(value).remap(value, mapper);
    }

    @Override
    public void visitAssets(V value, AssetVisitor visitor) {
        formOf(value).visitAssets(value, visitor);
    }
}
