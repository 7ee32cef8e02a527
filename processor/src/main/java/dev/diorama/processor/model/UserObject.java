package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Api;
import java.util.List;
import java.util.Optional;

/** An object that the processor does not look into, so a file cannot give its default. */
public sealed interface UserObject extends ValueType {

    @Override
    default JsonNode impliedDefault() {
        return MissingNode.getInstance();
    }

    @Override
    default JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        throw new Defaults.Invalid("cannot have a @Default. Remove it: a codec's field starts as its initial(), and a"
                + " runtime-only object as null.");
    }

    /** A value that a {@code @SavedWith} codec saves. */
    record Coded(TypeName javaType, ClassName codec) implements UserObject {
        @Override
        public ObjectNode schema() {
            return SchemaKind.CODEC.entry();
        }

        @Override
        public CodeBlock literal(FieldSite site, JsonNode value) {
            return CodeBlock.of("$L.initial()", site.formConstant());
        }

        @Override
        public CodeBlock form(FieldSite site) {
            return CodeBlock.of("$T.coded(new $T())", Api.VALUE_FORMS, codec);
        }

        @Override
        public Optional<FieldSpec.Builder> constant(FieldSite site) {
            TypeName type = Api.generic(Api.VALUE_FORMS.nestedClass("Coded"), javaType);
            return Optional.of(FieldSpec.builder(type, site.member("_FORM")).initializer(form(site)));
        }

        @Override
        public List<TypeName> namedTypes() {
            return List.of(javaType, codec);
        }
    }

    /** Any other object, which only a runtime-only field may hold. */
    record Opaque(TypeName javaType) implements UserObject {
        @Override
        public ObjectNode schema() {
            return SchemaKind.OBJECT.entry();
        }

        @Override
        public CodeBlock literal(FieldSite site, JsonNode value) {
            return CodeBlock.of("null");
        }

        @Override
        public CodeBlock form(FieldSite site) {
            throw new IllegalStateException(site.label() + " is never saved, so it has no form");
        }
    }
}
