package dev.diorama.tools.schema;

import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.form.RecordForm;
import dev.diorama.spi.form.ValueForm;
import dev.diorama.trait.FieldNames;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The form of a record that is known from its schema alone. */
final class SchemaRecordForm extends RecordForm<SchemaRecordForm.Value> {
    final FieldNames names;

    private final List<ValueForm<Object>> forms;

    /**
     * One such record. Immutable.
     *
     * @param fields null for one that the file leaves out: only the game's own classes and steps know what that should be
     */
    record Value(SchemaRecordForm form, List<@Nullable Object> fields) {}

    SchemaRecordForm(FieldSchema schema, List<ValueForm<Object>> forms) {
        super(forms.stream().anyMatch(ValueForm::holdsEntities), forms.stream().anyMatch(ValueForm::mayRetire));
        this.names = SchemaForms.namesOf(schema.savedFields());
        this.forms = forms;
    }

    /** A record with no field given. */
    Value blank() {
        return new Value(this, Arrays.asList(new Object[forms.size()]));
    }

    @Override
    public boolean describes(Object value) {
        return value instanceof Value record && record.form().equals(this);
    }

    @Override
    public Value read(ValueReader in) {
        return read(in, blank());
    }

    @Override
    public Value read(ValueReader in, Value held) {
        return in.beginObject() ? readFields(in, held) : held;
    }

    /** Reads a record whose object has begun. Fields that it leaves out stay as {@code held} has them. */
    Value readFields(ValueReader in, Value held) {
        List<@Nullable Object> fields = new ArrayList<>(held.fields());
        for (int at = in.nextField(names); at >= 0; at = in.nextField(names)) {
            Object before = fields.get(at);
            fields.set(
                    at, before == null ? forms.get(at).read(in) : forms.get(at).read(in, before));
        }
        return new Value(this, fields);
    }

    @Override
    public void writeFields(Value value, ValueWriter out) {
        for (int at = 0; at < forms.size(); at++) {
            Object field = value.fields().get(at);
            if (field != null) {
                out.name(names.name(at));
                forms.get(at).write(field, out);
            }
        }
    }

    @Override
    public Value remap(Value value, ReferenceMapper mapper) {
        List<@Nullable Object> fields = new ArrayList<>(value.fields());
        for (int at = 0; at < forms.size(); at++) {
            Object field = fields.get(at);
            fields.set(at, field == null ? null : forms.get(at).remap(field, mapper));
        }
        return new Value(this, fields);
    }

    @Override
    public void visitAssets(Value value, AssetVisitor visitor) {
        for (int at = 0; at < forms.size(); at++) {
            Object field = value.fields().get(at);
            if (field != null) {
                forms.get(at).visitAssets(field, visitor);
            }
        }
    }
}
