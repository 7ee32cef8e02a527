package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Json;
import dev.diorama.processor.code.Source;
import java.util.List;
import java.util.Map;

/** A map, which a file holds as an object. */
public record MapType(ValueType key, ValueType item) implements Container {
    @Override
    public TypeName javaType() {
        return Api.generic(ClassName.get(Map.class), key.javaType(), item.javaType());
    }

    @Override
    public TypeName formType() {
        return Api.generic(Api.form("MapForm"), key.javaType(), item.javaType());
    }

    @Override
    public List<ValueType> parts() {
        return List.of(key, item);
    }

    @Override
    public JsonNode impliedDefault() {
        return Json.object();
    }

    @Override
    public JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        ObjectNode entries = Json.object();
        for (Map.Entry<String, JsonNode> entry : Defaults.require(
                        value.isObject(), value, "a JSON object, such as {\"a\": 1}")
                .properties()) {
            String name = Defaults.parse(key, entry.getKey()).asText();
            Defaults.require(!entries.has(name), value, "each key once");
            entries.set(name, item.completeDefault(entry.getValue()));
        }
        return entries;
    }

    @Override
    public ObjectNode schema() {
        return SchemaKind.MAP.entry().<ObjectNode>set("keys", key.schema()).set("items", item.schema());
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        TypeName keys = key.javaType().box();
        TypeName items = item.javaType().box();
        return CodeBlock.of(
                "$T.<$T, $T>$L($L)",
                Map.class,
                keys,
                items,
                value.isEmpty() ? "of" : "ofEntries",
                Source.commas(value.propertyStream()
                        .map(entry -> CodeBlock.of(
                                "$T.<$T, $T>entry($L, $L)",
                                Map.class,
                                keys,
                                items,
                                key.literal(site, keyValue(entry.getKey())),
                                item.literal(site, entry.getValue())))));
    }

    private JsonNode keyValue(String text) {
        return key.impliedDefault().isNumber()
                ? JsonNodeFactory.instance.numberNode(Long.parseLong(text))
                : TextNode.valueOf(text);
    }

    @Override
    public CodeBlock form(FieldSite site) {
        return CodeBlock.of("new $T($L,$W$L)", formType(), key.form(site), item.form(site));
    }

    @Override
    public List<Helper> helpers() {
        ParameterSpec name = Helper.parameter(key.javaType(), "key");
        ParameterSpec value = Helper.parameter(item.javaType(), "value");
        TypeName found = item.javaType() instanceof ArrayTypeName
                ? item.javaType()
                : Api.nullable(item.javaType().box());
        String or = item.isCopiedOut()
                ? "$stored:L.containsKey(key) ? $form:L.get($stored:L, key) : value"
                : "$stored:L.getOrDefault(key, value)";
        return List.of(
                Helper.size("$stored:L.size()"),
                new Helper(
                        "Contains",
                        "Whether it has a key.",
                        TypeName.BOOLEAN,
                        List.of(name),
                        "$stored:L.containsKey(key)"),
                new Helper(
                        "Get", "The value under a key, or null.", found, List.of(name), "$form:L.get($stored:L, key)"),
                new Helper(
                        "Get",
                        "The value under a key, or else the one given.",
                        item.javaType(),
                        List.of(name, value),
                        or),
                Helper.edit("Put", "Puts a value under a key.", "$form:L.with($stored:L, key, value)", name, value),
                Helper.edit("Remove", "Removes a key, if it is there.", "$form:L.without($stored:L, key)", name));
    }
}
