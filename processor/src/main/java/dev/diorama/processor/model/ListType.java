package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Api;
import java.util.List;

/** A list. */
public record ListType(ValueType item) implements Container {
    @Override
    public TypeName javaType() {
        return Api.generic(Api.LIST, item.javaType());
    }

    @Override
    public TypeName formType() {
        return Api.generic(Api.form("ListForm"), item.javaType());
    }

    @Override
    public ObjectNode schema() {
        return SchemaKind.LIST.entry().set("items", item.schema());
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        // An array alone would be taken for the items themselves.
        return CodeBlock.of("$T.<$T>of($L)", Api.LIST, item.javaType().box(), itemLiterals(site, value));
    }

    @Override
    public List<Helper> helpers() {
        ParameterSpec value = Helper.parameter(item.javaType(), "value");
        return List.of(
                Helper.size("$stored:L.size()"),
                new Helper(
                        "At",
                        "The item at an index.",
                        item.javaType(),
                        List.of(Helper.INDEX),
                        exposed("$stored:L.get(index)")),
                Helper.edit("Add", "Adds an item at the end.", "$form:L.with($stored:L, value)", value),
                Helper.edit(
                        "Set",
                        "Replaces the item at an index.",
                        "$form:L.with($stored:L, index, value)",
                        Helper.INDEX,
                        value),
                Helper.edit(
                        "Remove",
                        "Removes the first item like this, if any.",
                        "$form:L.without($stored:L, value)",
                        value),
                Helper.edit(
                        "RemoveAt",
                        "Removes the item at an index.",
                        "$form:L.withoutIndex($stored:L, index)",
                        Helper.INDEX));
    }
}
