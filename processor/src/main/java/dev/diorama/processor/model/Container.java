package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Source;
import java.util.List;
import java.util.Optional;

/** A type that holds any number of values of another. Its column holds one immutable object. */
public sealed interface Container extends ValueType permits ListType, SetType, ArrayType, OptionalType, MapType {
    /** The type of its items, or of a map's values. */
    ValueType item();

    /** The runtime's class of its form, which has the edits that helpers need. */
    TypeName formType();

    /** The methods that read or change one item. */
    List<Helper> helpers();

    @Override
    default List<ValueType> parts() {
        return List.of(item());
    }

    @Override
    default JsonNode impliedDefault() {
        return JsonNodeFactory.instance.arrayNode();
    }

    @Override
    default JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        ArrayNode items = JsonNodeFactory.instance.arrayNode();
        for (JsonNode each : Defaults.require(value.isArray(), value, "a JSON array, such as [1, 2]")) {
            items.add(item().completeDefault(each));
        }
        return items;
    }

    @Override
    default CodeBlock form(FieldSite site) {
        return CodeBlock.of("new $T($L)", formType(), item().form(site));
    }

    @Override
    default Optional<FieldSpec.Builder> constant(FieldSite site) {
        return Optional.of(FieldSpec.builder(formType(), site.member("_FORM")).initializer(form(site)));
    }

    /** The literals of a default's items. */
    default CodeBlock itemLiterals(FieldSite site, JsonNode value) {
        return Source.commas(value.valueStream().map(each -> item().literal(site, each)));
    }

    /** A helper's code for one stored item, as a game may have it. */
    default String exposed(String stored) {
        return item().isCopiedOut() ? "$form:L.exposeItem(" + stored + ")" : stored;
    }
}
