package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Api;
import java.util.List;
import java.util.Optional;

/** An {@code Optional}, which a file holds as its value or as null. */
public record OptionalType(ValueType item) implements Container {
    @Override
    public TypeName javaType() {
        return Api.generic(ClassName.get(Optional.class), item.javaType());
    }

    @Override
    public TypeName formType() {
        return Api.generic(Api.form("OptionalForm"), item.javaType());
    }

    @Override
    public JsonNode impliedDefault() {
        return NullNode.getInstance();
    }

    @Override
    public boolean hasTextDefault() {
        return item.hasTextDefault();
    }

    @Override
    public JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        return value.isNull() ? value : item.completeDefault(value);
    }

    @Override
    public ObjectNode schema() {
        return SchemaKind.OPTIONAL.entry().set("items", item.schema());
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        return value.isNull()
                ? CodeBlock.of("$T.<$T>empty()", Optional.class, item.javaType().box())
                : CodeBlock.of("$T.<$T>of($L)", Optional.class, item.javaType().box(), item.literal(site, value));
    }

    @Override
    public List<Helper> helpers() {
        return List.of();
    }
}
