package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Json;
import dev.diorama.processor.code.Source;
import java.util.List;
import java.util.stream.Stream;

/**
 * An enum, with at least one constant.
 *
 * @param fallback the index of the one that stands in for a name that is gone, or -1
 */
public record EnumType(ClassName javaType, List<MemberName> constants, int fallback) implements ValueType {

    @Override
    public JsonNode impliedDefault() {
        return TextNode.valueOf(constants.get(0).saved());
    }

    @Override
    public boolean hasTextDefault() {
        return true;
    }

    @Override
    public JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        String name = value.asText();
        return Stream.concat(
                        constants.stream().filter(constant -> constant.inFiles().contains(name)),
                        constants.stream().filter(constant -> constant.java().equals(name)))
                .findFirst()
                .map(constant -> TextNode.valueOf(constant.saved()))
                .orElseThrow(() -> Defaults.invalid(value, "one of " + savedNames()));
    }

    @Override
    public ObjectNode schema() {
        ObjectNode entry = Json.putStrings(SchemaKind.ENUM.entry(), "options", savedNames());
        for (MemberName constant : constants) {
            for (String former : constant.former()) {
                entry.withObjectProperty("formerOptions").put(former, constant.saved());
            }
        }
        return fallback < 0
                ? entry
                : entry.put("fallback", constants.get(fallback).saved());
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        return code(constants.get(savedNames().indexOf(value.asText())));
    }

    @Override
    public CodeBlock form(FieldSite site) {
        CodeBlock values = Source.commas(constants.stream().map(this::code));
        CodeBlock names = MemberName.fieldNames(constants.stream());
        return CodeBlock.of(
                "$T.enumOf($T.<$T>of($L),$W$L, $L)", Api.VALUE_FORMS, Api.LIST, javaType, values, names, fallback);
    }

    @Override
    public CodeBlock accept(FieldSite site, CodeBlock value, CodeBlock held) {
        return site.check("required", value);
    }

    @Override
    public CodeBlock same(FieldSite site, CodeBlock value, CodeBlock other) {
        return CodeBlock.of("$L == $L", value, other);
    }

    private List<String> savedNames() {
        return constants.stream().map(MemberName::saved).toList();
    }

    private CodeBlock code(MemberName constant) {
        return CodeBlock.of("$T.$L", javaType, constant.java());
    }
}
