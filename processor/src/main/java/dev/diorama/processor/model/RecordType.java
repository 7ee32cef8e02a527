package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Json;
import dev.diorama.processor.code.Source;
import java.util.List;
import java.util.stream.Stream;

/** A record. As a field it is flattened into its own fields, so only an item of a list has a form. */
public record RecordType(ClassName javaType, List<Field> fields) implements ValueType {
    @Override
    public List<ValueType> parts() {
        return fields.stream().map(Field::type).toList();
    }

    @Override
    public ObjectNode impliedDefault() {
        ObjectNode object = Json.object();
        fields.stream()
                .filter(field -> !field.runtimeOnly() && !field.initial().isMissingNode())
                .forEach(field -> object.set(field.name().saved(), field.initial()));
        return object;
    }

    @Override
    public JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        List<Field> saved =
                fields.stream().filter(field -> !field.runtimeOnly()).toList();
        List<String> keys = saved.stream().map(field -> field.name().saved()).toList();
        boolean fits = value.isObject() && value.propertyStream().allMatch(entry -> keys.contains(entry.getKey()));
        Defaults.require(fits, value, "a JSON object with keys among " + keys);
        ObjectNode object = impliedDefault();
        for (Field field : saved) {
            String key = field.name().saved();
            if (value.has(key)) {
                object.set(key, field.type().completeDefault(value.path(key)));
            }
        }
        return object;
    }

    @Override
    public ObjectNode schema() {
        ObjectNode entry = SchemaKind.RECORD.entry();
        ObjectNode entries = entry.putObject("fields");
        fields.forEach(field -> entries.set(field.name().saved(), field.schema()));
        return entry;
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        Stream<CodeBlock> arguments = site.recordFields().stream().map(part -> {
            Field field = part.field();
            String key = field.name().saved();
            return field.type().literal(part, value.has(key) ? value.path(key) : field.initial());
        });
        return CodeBlock.of("new $T($L)", javaType, Source.commas(arguments));
    }

    @Override
    public CodeBlock form(FieldSite site) {
        return CodeBlock.of("new $L()", site.member("Item"));
    }
}
