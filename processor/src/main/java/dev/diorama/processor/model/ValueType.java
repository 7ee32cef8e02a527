package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a field holds. Each kind is one class, which knows its default, its schema and its generated code.
 *
 * <p>A new kind implements the abstract methods, and {@link #parts} if it holds others;
 * {@code TypeReader} creates it. The other operations call the kind's {@link #form} at run time, so a kind
 * overrides them only to do without that call.
 */
public sealed interface ValueType
        permits ScalarBacked, EnumType, UuidType, RecordType, ChoiceType, Container, UserObject {
    /** The type as Java source names it, which is also that of its column. */
    TypeName javaType();

    /** The types directly within this one. References, assets and codecs are found through them. */
    default List<ValueType> parts() {
        return List.of();
    }

    /** The default of a field that declares none, as a save would write it; missing where a file cannot say it. */
    JsonNode impliedDefault();

    /** Checks the value of a {@code @Default}, and fills in what it leaves out. */
    JsonNode completeDefault(JsonNode value) throws Defaults.Invalid;

    /** A new entry for the trait schema, begun by a {@link SchemaKind}. The tools must know that kind too. */
    ObjectNode schema();

    /** The expression that builds a default. */
    CodeBlock literal(FieldSite site, JsonNode value);

    /** The expression that creates the runtime's {@code ValueForm} for this type. */
    CodeBlock form(FieldSite site);

    /** The records that this type holds outside any other record, which each need a form. */
    default List<RecordType> records() {
        return parts().stream().flatMap(part -> part.records().stream()).toList();
    }

    /** Whether a game is given copies, because it could change the value itself. */
    default boolean isCopiedOut() {
        return parts().stream().anyMatch(ValueType::isCopiedOut);
    }

    /** Whether a {@code @Default} is taken as it stands, and not parsed as JSON. */
    default boolean hasTextDefault() {
        return false;
    }

    /** The constant that a saved field of this type needs in its token. */
    default Optional<FieldSpec.Builder> constant(FieldSite site) {
        return Optional.of(FieldSpec.builder(Api.generic(Api.VALUE_FORM, javaType()), site.member("_FORM"))
                .initializer(form(site)));
    }

    default CodeBlock read(FieldSite site, CodeBlock fallback) {
        return CodeBlock.of("$L.read(in, $L)", site.formConstant(), fallback);
    }

    default CodeBlock write(FieldSite site, CodeBlock value) {
        return CodeBlock.of("$L.write($L, out)", site.formConstant(), value);
    }

    /** Checks a value from the game. {@code held} is what its row holds now, or is empty where there is no row. */
    default CodeBlock accept(FieldSite site, CodeBlock value, CodeBlock held) {
        CodeBlock values = held.isEmpty() ? value : CodeBlock.of("$L, $L", value, held);
        return CodeBlock.of("$L.accept($L, $L)", site.formConstant(), values, Source.string(site.label()));
    }

    default CodeBlock same(FieldSite site, CodeBlock value, CodeBlock other) {
        return CodeBlock.of("$L.same($L, $L)", site.formConstant(), value, other);
    }

    default CodeBlock remap(FieldSite site, CodeBlock stored, CodeBlock mapper) {
        return CodeBlock.of("$L.remap($L, $L)", site.formConstant(), stored, mapper);
    }

    default CodeBlock visitAssets(FieldSite site, CodeBlock value) {
        return CodeBlock.of("$L.visitAssets($L, visitor)", site.formConstant(), value);
    }

    /** The types that the code for this one names, and which no variable may hide. */
    default List<TypeName> namedTypes() {
        return List.of(javaType());
    }

    /** This type and every type within it. */
    default Stream<ValueType> deep() {
        return Stream.concat(Stream.of(this), parts().stream().flatMap(ValueType::deep));
    }

    /** This type and those within it, as far as they are of the given kind. */
    default <T extends ValueType> Stream<T> find(Class<T> kind) {
        return deep().filter(kind::isInstance).map(kind::cast);
    }

    /** Whether this type, or one within it, is of the given kind. */
    default boolean holds(Class<? extends ValueType> kind) {
        return deep().anyMatch(kind::isInstance);
    }
}
