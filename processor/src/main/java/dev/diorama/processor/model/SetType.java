package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Api;
import java.util.List;
import java.util.Set;

/** A set. */
public record SetType(ValueType item) implements Container {
    @Override
    public TypeName javaType() {
        return Api.generic(ClassName.get(Set.class), item.javaType());
    }

    @Override
    public TypeName formType() {
        return Api.generic(Api.form("SetForm"), item.javaType());
    }

    @Override
    public JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        JsonNode items = Container.super.completeDefault(value);
        return Defaults.require(items.valueStream().distinct().count() == items.size(), items, "each item once");
    }

    @Override
    public ObjectNode schema() {
        return SchemaKind.SET.entry().set("items", item.schema());
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        return CodeBlock.of("$T.<$T>of($L)", Set.class, item.javaType().box(), itemLiterals(site, value));
    }

    @Override
    public List<Helper> helpers() {
        ParameterSpec value = Helper.parameter(item.javaType(), "value");
        boolean hasEquals = !item.isCopiedOut() && !item.holds(UserObject.class);
        return List.of(
                Helper.size("$stored:L.size()"),
                new Helper(
                        "Contains",
                        "Whether it has an item.",
                        TypeName.BOOLEAN,
                        List.of(value),
                        hasEquals ? "$stored:L.contains(value)" : "$form:L.contains($stored:L, value)"),
                Helper.edit("Add", "Adds an item, unless it is there.", "$form:L.with($stored:L, value)", value),
                Helper.edit("Remove", "Removes an item, if it is there.", "$form:L.without($stored:L, value)", value));
    }
}
