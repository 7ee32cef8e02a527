package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import java.util.List;

/** A list. */
public record ListType(ValueType item) implements ValueType {
    @Override
    public TypeName javaType() {
        return Api.generic(Api.LIST, item.javaType());
    }

    @Override
    public List<ValueType> parts() {
        return List.of(item);
    }

    @Override
    public JsonNode impliedDefault() {
        return JsonNodeFactory.instance.arrayNode();
    }

    @Override
    public JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        ArrayNode items = JsonNodeFactory.instance.arrayNode();
        for (JsonNode each : Defaults.require(value.isArray(), value, "a JSON array, such as [1, 2]")) {
            items.add(item.completeDefault(each));
        }
        return items;
    }

    @Override
    public ObjectNode schema() {
        return SchemaKind.LIST.entry().set("items", item.schema());
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        return Source.listOf(value.valueStream().map(each -> item.literal(site, each)));
    }

    @Override
    public CodeBlock form(FieldSite site) {
        return CodeBlock.of("$T.listOf($L)", Api.VALUE_FORMS, item.form(site));
    }
}
