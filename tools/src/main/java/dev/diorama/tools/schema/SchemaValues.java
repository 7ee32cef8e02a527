package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.annotations.OnMissing;
import dev.diorama.internal.read.SchemaOnlyTrait;
import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.Values;
import dev.diorama.trait.FieldNames;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads, writes and remaps the values of one field by its schema, as generated code does for a field of a class. Values
 * are immutable. A record is a list of its fields' values, with null for one that the file leaves out: only the game's
 * own classes and steps know what that should be.
 */
final class SchemaValues {
    /** A record's fields, or an enum's constants. */
    final FieldNames names;

    private final FieldSchema schema;
    /** Those of a record's fields, or that of a list's items. */
    private final List<SchemaValues> parts = new ArrayList<>();

    private final @Nullable ReferenceField reference;

    /** {@code classesOf} gives the keys of the traits that have some names. */
    SchemaValues(FieldSchema schema, String path, Function<List<String>, List<Class<?>>> classesOf) {
        this.schema = schema;
        List<List<String>> spellings = new ArrayList<>();
        for (FieldSchema field : schema.savedFields()) {
            parts.add(new SchemaValues(field, path.isEmpty() ? field.name : path + "." + field.name, classesOf));
            spellings.add(Stream.concat(Stream.of(field.name), field.formerNames.stream())
                    .toList());
        }
        for (String option : schema.options) {
            List<String> spelled = new ArrayList<>(List.of(option));
            schema.entry
                    .path("formerOptions")
                    .propertyStream()
                    .filter(former -> former.getValue().asText().equals(option))
                    .forEach(former -> spelled.add(former.getKey()));
            spellings.add(spelled);
        }
        names = new FieldNames(spellings);
        if (schema.items != null) {
            parts.add(new SchemaValues(schema.items, path, classesOf));
        }
        boolean strips = schema.entry.path("onMissing").asText().equals("stripTrait");
        reference = schema.kind.equals("entity")
                ? new ReferenceField(
                        path, strips ? OnMissing.STRIP_TRAIT : OnMissing.CLEAR, classesOf.apply(schema.requires))
                : null;
    }

    /** Whether this field, or one inside it, is of a kind. */
    boolean holds(String kind) {
        return schema.kind.equals(kind) || parts.stream().anyMatch(part -> part.holds(kind));
    }

    /** A list whose items the schema does not describe is as opaque as a codec's value. */
    private String kind() {
        boolean isOpaque =
                (schema.kind.equals("list") && parts.isEmpty()) || (schema.kind.equals("enum") && names.size() == 0);
        return isOpaque ? "codec" : schema.kind;
    }

    private Object read(ValueReader in, @Nullable Object held) {
        JsonNode standIn = schema.defaultValue();
        return switch (kind()) {
            case "boolean" -> in.readBoolean(standIn.asBoolean());
            case "byte" -> (long) in.readInt(standIn.asInt(), Byte.MIN_VALUE, Byte.MAX_VALUE);
            case "short" -> (long) in.readInt(standIn.asInt(), Short.MIN_VALUE, Short.MAX_VALUE);
            case "int" -> (long) in.readInt(standIn.asInt());
            case "color" -> (long) in.readRgb(standIn.asInt());
            case "long" -> in.readLong(standIn.asLong());
            case "entity" -> in.readEntity(0);
            case "float" -> in.readFloat((float) standIn.asDouble());
            case "double" -> in.readDouble(standIn.asDouble());
            case "char" -> String.valueOf(in.readChar((standIn.asText() + "\0").charAt(0)));
            case "string", "asset" -> in.readString(standIn.asText());
            case "enum" -> names.name(in.readEnum(names, Math.max(0, names.indexOf(standIn.asText()))));
            case "list" -> readItems(in);
            case "record" -> in.beginObject() ? readFields(in, held) : blank();
            default -> SchemaOnlyTrait.readAsIs(in);
        };
    }

    private List<Object> readItems(ValueReader in) {
        List<Object> items = new ArrayList<>();
        if (in.beginArray()) {
            while (in.nextItem()) {
                items.add(parts.get(0).read(in, null));
            }
        }
        return items;
    }

    /** A record with no field given. */
    List<?> blank() {
        return Arrays.asList(new Object[parts.size()]);
    }

    /** Reads a record whose object has begun. Fields that it leaves out stay as {@code held} has them. */
    List<?> readFields(ValueReader in, @Nullable Object held) {
        List<@Nullable Object> fields = new ArrayList<>(held instanceof List<?> given ? given : blank());
        for (int at = in.nextField(names); at >= 0; at = in.nextField(names)) {
            fields.set(at, parts.get(at).read(in, fields.get(at)));
        }
        return fields;
    }

    private void write(Object value, ValueWriter out) {
        switch (kind()) {
            case "boolean" -> out.writeBoolean((Boolean) value);
            case "byte", "short", "int", "color", "long" -> out.writeLong((Long) value);
            case "entity" -> out.writeEntity((Long) value);
            case "float" -> out.writeFloat((Float) value);
            case "double" -> out.writeDouble((Double) value);
            case "char", "string", "asset", "enum" -> out.writeString((String) value);
            case "list" -> {
                out.beginArray();
                ((List<?>) value).forEach(item -> parts.get(0).write(item, out));
                out.endArray();
            }
            case "record" -> {
                out.beginObject();
                writeFields((List<?>) value, out);
                out.endObject();
            }
            default -> SchemaOnlyTrait.writeAsIs((JsonNode) value, out);
        }
    }

    void writeFields(List<?> fields, ValueWriter out) {
        for (int at = 0; at < fields.size(); at++) {
            Object value = fields.get(at);
            if (value != null) {
                out.name(names.name(at));
                parts.get(at).write(value, out);
            }
        }
    }

    /** The value with its references passed through {@code mapper}. */
    Object remap(Object value, ReferenceMapper mapper) {
        if (!(value instanceof List<?> inner)) {
            return reference == null ? value : Values.remap((Long) value, reference, mapper);
        }
        List<@Nullable Object> mapped = new ArrayList<>();
        for (Object part : inner) {
            mapped.add(part == null ? null : partAt(mapped.size()).remap(part, mapper));
        }
        return mapped;
    }

    void visitAssets(@Nullable Object value, AssetVisitor visitor) {
        if (value instanceof List<?> inner) {
            for (int at = 0; at < inner.size(); at++) {
                partAt(at).visitAssets(inner.get(at), visitor);
            }
        } else if (value instanceof String asset && schema.kind.equals("asset")) {
            visitor.visit(schema.assetKind(), asset);
        }
    }

    private SchemaValues partAt(int index) {
        return parts.get(schema.items == null ? index : 0);
    }
}
