package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Api;
import java.util.List;

/** An array, which files and schemas have as a list. */
public record ArrayType(ValueType item) implements Container {
    @Override
    public TypeName javaType() {
        return ArrayTypeName.of(item.javaType());
    }

    @Override
    public TypeName formType() {
        return Api.generic(Api.form("ArrayForm"), javaType(), item.javaType());
    }

    @Override
    public boolean isCopiedOut() {
        return true;
    }

    @Override
    public ObjectNode schema() {
        return SchemaKind.LIST.entry().set("items", item.schema());
    }

    /** Java makes no array of a type with arguments. */
    private static TypeName erased(TypeName type) {
        if (type instanceof ArrayTypeName array) {
            return ArrayTypeName.of(erased(array.componentType()));
        }
        return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
    }

    private CodeBlock cast() {
        return erased(javaType()).equals(javaType()) ? CodeBlock.of("") : CodeBlock.of("($T) ", javaType());
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        return CodeBlock.of("$Lnew $T {$L}", cast(), erased(javaType()), itemLiterals(site, value));
    }

    @Override
    public CodeBlock form(FieldSite site) {
        return CodeBlock.of(
                "new $T($L,$W$L,$W$T::new,$Wvalue -> value.length,$W(value, index) -> value[index],$W(value, index, in) -> value[index] = in)",
                formType(),
                item.form(site),
                item.javaType().isPrimitive() && !item.holds(EntityType.class),
                erased(javaType()));
    }

    @Override
    public List<Helper> helpers() {
        return List.of(
                Helper.size("$stored:L.length"),
                new Helper(
                        "At",
                        "The item at an index.",
                        item.javaType(),
                        List.of(Helper.INDEX),
                        exposed("$stored:L[index]")),
                Helper.edit(
                        "Set",
                        "Replaces the item at an index.",
                        "$form:L.with($stored:L, index, value)",
                        Helper.INDEX,
                        Helper.parameter(item.javaType(), "value")));
    }
}
