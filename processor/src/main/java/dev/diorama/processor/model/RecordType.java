package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Json;
import dev.diorama.processor.code.Source;
import java.util.List;
import java.util.stream.Stream;

/**
 * A record, or a value class such as a vector. As a field it is flattened into its own fields, so only one within a
 * collection or a sealed interface has a form.
 *
 * @param isClass whether it has public fields and a constructor that takes nothing, in place of a record's
 */
public record RecordType(ClassName javaType, List<Field> fields, boolean isClass) implements ValueType {
    @Override
    public List<ValueType> parts() {
        return fields.stream().map(Field::type).toList();
    }

    @Override
    public List<RecordType> records() {
        return List.of(this);
    }

    @Override
    public boolean isCopiedOut() {
        return isClass || ValueType.super.isCopiedOut();
    }

    /** The expression that makes one from its fields' values. {@code site} is its own. */
    public CodeBlock make(FieldSite site, Stream<CodeBlock> values) {
        return isClass
                ? CodeBlock.of("$T.$L($L)", site.token(), site.member("Of"), Source.commas(values))
                : CodeBlock.of("new $T($L)", javaType, Source.commas(values));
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
        Stream<CodeBlock> arguments = site.of(this).recordFields().stream()
                .map(part -> part.literal(
                        value.has(part.field().name().saved())
                                ? value.path(part.field().name().saved())
                                : part.field().initial()));
        return make(site.of(this), arguments);
    }

    @Override
    public CodeBlock form(FieldSite site) {
        return CodeBlock.of("new $L()", site.of(this).member("Item"));
    }
}
