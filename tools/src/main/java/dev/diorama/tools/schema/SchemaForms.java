package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.annotations.OnDestroy;
import dev.diorama.annotations.OnMissing;
import dev.diorama.internal.read.SchemaOnlyTrait;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.form.ChoiceForm;
import dev.diorama.spi.form.ListForm;
import dev.diorama.spi.form.MapForm;
import dev.diorama.spi.form.OptionalForm;
import dev.diorama.spi.form.SetForm;
import dev.diorama.spi.form.ValueForm;
import dev.diorama.spi.form.ValueForms;
import dev.diorama.trait.FieldNames;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes from a schema the forms that the processor would have written for the classes. */
final class SchemaForms {
    private final Function<List<String>, List<Class<?>>> classesOf;

    /** {@code classesOf} gives the keys of the traits that have some names. */
    SchemaForms(Function<List<String>, List<Class<?>>> classesOf) {
        this.classesOf = classesOf;
    }

    SchemaRecordForm record(FieldSchema schema, String path) {
        return new SchemaRecordForm(
                schema,
                schema.savedFields().stream()
                        .map(field -> of(field, path.isEmpty() ? field.name : path + "." + field.name))
                        .toList());
    }

    static FieldNames namesOf(List<FieldSchema> members) {
        return new FieldNames(members.stream()
                .map(member -> Stream.concat(Stream.of(member.name), member.formerNames.stream())
                        .toList())
                .toList());
    }

    @SuppressWarnings("unchecked") // Each form is only ever given what it has read.
    private ValueForm<Object> of(FieldSchema schema, String path) {
        return (ValueForm<Object>)
                (schema.items == null ? single(schema, path) : holder(schema, of(schema.items, path), path));
    }

    private ValueForm<?> holder(FieldSchema schema, ValueForm<Object> item, String path) {
        return switch (schema.kind) {
            case "set" -> new SetForm<>(item);
            case "optional" -> new OptionalForm<>(item);
            default -> schema.keys == null ? new ListForm<>(item) : new MapForm<>(of(schema.keys, path), item);
        };
    }

    private ValueForm<?> single(FieldSchema schema, String path) {
        return switch (schema.kind) {
            case "boolean" -> ValueForms.BOOLEAN;
            case "byte" -> ValueForms.BYTE;
            case "short" -> ValueForms.SHORT;
            case "int" -> ValueForms.INT;
            case "long" -> ValueForms.LONG;
            case "float" -> ValueForms.FLOAT;
            case "double" -> ValueForms.DOUBLE;
            case "char" -> ValueForms.CHAR;
            case "string" -> ValueForms.STRING;
            case "color" -> ValueForms.COLOR;
            case "uuid" -> ValueForms.ID;
            case "asset" -> ValueForms.asset(schema.assetKind());
            case "entity" -> ValueForms.entity(reference(schema, path));
            case "enum" -> schema.options.isEmpty() ? new AsIs() : constants(schema);
            case "choice" -> schema.cases.isEmpty() ? new AsIs() : choice(schema, path);
            case "record" -> record(schema, path);
            default -> new AsIs();
        };
    }

    /** A tool edits, and never plays, so nothing follows from a destruction. */
    private ReferenceField reference(FieldSchema schema, String path) {
        boolean strips = schema.entry.path("onMissing").asText().equals("stripTrait");
        return new ReferenceField(
                path,
                strips ? OnMissing.STRIP_TRAIT : OnMissing.CLEAR,
                OnDestroy.KEEP,
                classesOf.apply(schema.requires));
    }

    private static ValueForm<String> constants(FieldSchema schema) {
        List<List<String>> spellings = new ArrayList<>();
        for (String option : schema.options) {
            Stream<String> former = schema.entry
                    .path("formerOptions")
                    .propertyStream()
                    .filter(each -> each.getValue().asText().equals(option))
                    .map(Map.Entry::getKey);
            spellings.add(Stream.concat(Stream.of(option), former).toList());
        }
        String standIn =
                schema.entry.path("fallback").asText(schema.defaultValue().asText());
        return ValueForms.enumOf(schema.options, new FieldNames(spellings), schema.options.indexOf(standIn));
    }

    private ValueForm<SchemaRecordForm.Value> choice(FieldSchema schema, String path) {
        List<SchemaRecordForm> cases =
                schema.cases.stream().map(each -> record(each, path)).toList();
        int standIn = Math.max(
                0, schema.choices().indexOf(schema.entry.path("fallback").asText()));
        return new ChoiceForm<>(namesOf(schema.cases), List.copyOf(cases), true, cases.get(standIn)::blank);
    }

    /** A value that only a codec understands, or that the schema does not describe. */
    private static final class AsIs extends ValueForm<JsonNode> {
        @Override
        public JsonNode read(ValueReader in) {
            return SchemaOnlyTrait.readAsIs(in);
        }

        @Override
        public void write(JsonNode value, ValueWriter out) {
            SchemaOnlyTrait.writeAsIs(value, out);
        }
    }
}
