package dev.diorama.tools.schema;

import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.read.SchemaOnlyTrait;
import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.Column;
import dev.diorama.spi.Columns;
import dev.diorama.spi.EntityRows;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.TraitType;
import dev.diorama.trait.FieldNames;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** A trait that is known from its schema alone, in the form that lets a world treat it like one with a class. */
final class SchemaTrait extends TraitType<Object> implements SchemaOnlyTrait {
    private final FieldSchema schema;
    private final SchemaRecordForm values;
    private final List<Class<?>> required;

    SchemaTrait(FieldSchema schema, Class<Object> key, Function<List<String>, List<Class<?>>> classesOf) {
        super(key, schema.name, categoryOf(schema));
        this.schema = schema;
        values = new SchemaForms(classesOf).record(schema, "");
        required = classesOf.apply(schema.requires);
    }

    /** A world names each trait by a class, so every one of these gets a copy of an empty one. */
    @SuppressWarnings("unchecked")
    static Class<Object> newKey() {
        try (InputStream bytes = Objects.requireNonNull(TraitKey.class.getResourceAsStream("TraitKey.class"))) {
            return (Class<Object>) MethodHandles.lookup()
                    .defineHiddenClass(bytes.readAllBytes(), false)
                    .lookupClass();
        } catch (IOException | IllegalAccessException failure) {
            throw new IllegalStateException("The tools cannot read their own jar.", failure);
        }
    }

    private static Category categoryOf(FieldSchema schema) {
        return switch (schema.category()) {
            case "resource" -> Category.RESOURCE;
            case "tag" -> schema.savedFields().isEmpty() ? Category.TAG : Category.COMPONENT;
            default -> Category.COMPONENT;
        };
    }

    @Override
    public List<String> formerNames() {
        return schema.formerNames;
    }

    @Override
    public List<Class<?>> requires() {
        return required;
    }

    @Override
    public boolean hasReferences() {
        return values.holdsEntities();
    }

    @Override
    public boolean hasAssets() {
        return schema.entry.findValuesAsText("kind").contains("asset");
    }

    @Override
    public boolean holdsObjects() {
        return true;
    }

    @Override
    public FieldNames fields() {
        return values.names;
    }

    @Override
    protected List<Column> describeColumns() {
        return List.of(new Column("", Column.Kind.VALUE, values));
    }

    @Override
    public String schemaJson() {
        return JsonTrees.text(schema.entry);
    }

    @Override
    public Columns<Object> newColumns(int capacity, EntityRows entities) {
        return new Rows(capacity, entities);
    }

    private final class Rows extends Columns<Object> {
        private final SchemaRecordForm.Value blank = values.blank();
        private SchemaRecordForm.Value[] rows = {};

        Rows(int capacity, EntityRows entities) {
            super(SchemaTrait.this, entities);
            resize(capacity);
        }

        @Override
        protected void resize(int capacity) {
            int before = rows.length;
            rows = Arrays.copyOf(rows, capacity);
            Arrays.fill(rows, before, capacity, blank);
        }

        @Override
        public Object get(int row) {
            return rows[row];
        }

        @Override
        public void set(int row, Object value) {
            throw new UnsupportedOperationException(
                    name() + " has no class, so it changes only through its saved form.");
        }

        @Override
        public void reset(int row) {
            rows[row] = blank;
        }

        @Override
        public void read(int row, ValueReader in) {
            rows[row] = values.readFields(in, rows[row]);
        }

        @Override
        public void write(int row, ValueWriter out) {
            values.writeFields(rows[row], out);
        }

        @Override
        public void copySaved(int row, Columns<Object> from, int fromRow) {
            rows[row] = ((Rows) from).rows[fromRow];
        }

        @Override
        public Object array(int column) {
            return rows;
        }

        @Override
        public boolean sameSaved(int row, Columns<Object> other, int otherRow) {
            return rows[row].equals(((Rows) other).rows[otherRow]);
        }

        @Override
        public void remap(int row, ReferenceMapper mapper) {
            rows[row] = values.remap(rows[row], mapper);
        }

        @Override
        public void visitAssets(int row, AssetVisitor visitor) {
            values.visitAssets(rows[row], visitor);
        }
    }
}
