package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Api;
import java.util.UUID;

/** A {@code UUID}. */
public record UuidType() implements ValueType {
    @Override
    public TypeName javaType() {
        return ClassName.get(UUID.class);
    }

    @Override
    public JsonNode impliedDefault() {
        return TextNode.valueOf(new UUID(0, 0).toString());
    }

    @Override
    public boolean hasTextDefault() {
        return true;
    }

    @Override
    public JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        boolean fits =
                value.isTextual() && value.asText().matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
        return TextNode.valueOf(
                UUID.fromString(Defaults.require(fits, value, "a UUID").asText())
                        .toString());
    }

    @Override
    public ObjectNode schema() {
        return SchemaKind.UUID.entry();
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        UUID id = UUID.fromString(value.asText());
        return CodeBlock.of("new $T($LL, $LL)", UUID.class, id.getMostSignificantBits(), id.getLeastSignificantBits());
    }

    @Override
    public CodeBlock form(FieldSite site) {
        return CodeBlock.of("$T.ID", Api.VALUE_FORMS);
    }
}
