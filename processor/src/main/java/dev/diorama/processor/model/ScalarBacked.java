package dev.diorama.processor.model;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Source;
import java.util.Optional;

/** A type whose column holds a scalar. Its code needs no {@code ValueForm}, except within a collection. */
sealed interface ScalarBacked extends ValueType permits Scalar, UnmarkedLong, AssetType, EntityType {
    Scalar scalar();

    @Override
    default TypeName javaType() {
        return switch (scalar()) {
            case BOOLEAN -> TypeName.BOOLEAN;
            case BYTE -> TypeName.BYTE;
            case SHORT -> TypeName.SHORT;
            case INT, COLOR -> TypeName.INT;
            case LONG -> TypeName.LONG;
            case FLOAT -> TypeName.FLOAT;
            case DOUBLE -> TypeName.DOUBLE;
            case CHAR -> TypeName.CHAR;
            case STRING -> ClassName.get(String.class);
        };
    }

    @Override
    default JsonNode impliedDefault() {
        return switch (scalar()) {
            case BOOLEAN -> BooleanNode.FALSE;
            case CHAR -> TextNode.valueOf("\0");
            case STRING -> TextNode.valueOf("");
            case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, COLOR -> IntNode.valueOf(0);
        };
    }

    @Override
    default boolean hasTextDefault() {
        return scalar() == Scalar.STRING || scalar() == Scalar.CHAR;
    }

    @Override
    default JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        return Defaults.scalar(scalar(), value);
    }

    @Override
    default CodeBlock literal(FieldSite site, JsonNode value) {
        return switch (scalar()) {
            case BOOLEAN, INT -> CodeBlock.of("$L", value);
            case BYTE, SHORT -> CodeBlock.of("($T) $L", javaType(), value);
            case LONG -> CodeBlock.of("$LL", value);
            case COLOR -> CodeBlock.of("$L", "0x%06X".formatted(value.intValue()));
            case STRING -> Source.string(value.asText());
            case CHAR -> character(value.asText().charAt(0));
            case FLOAT, DOUBLE -> real(value);
        };
    }

    @Override
    default Optional<FieldSpec.Builder> constant(FieldSite site) {
        return Optional.empty();
    }

    @Override
    default CodeBlock read(FieldSite site, CodeBlock fallback) {
        TypeName type = javaType();
        return switch (scalar()) {
            case BYTE, SHORT ->
                CodeBlock.of("($1T) in.readInt($2L, $3T.MIN_VALUE, $3T.MAX_VALUE)", type, fallback, type.box());
            case COLOR -> CodeBlock.of("in.readRgb($L)", fallback);
            case STRING -> CodeBlock.of("in.readString($L)", fallback);
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, CHAR ->
                CodeBlock.of("in.read$L($L)", Source.capitalized(type.toString()), fallback);
        };
    }

    @Override
    default CodeBlock write(FieldSite site, CodeBlock value) {
        return switch (scalar()) {
            case BOOLEAN -> CodeBlock.of("out.writeBoolean($L)", value);
            case BYTE, SHORT, INT, LONG, COLOR -> CodeBlock.of("out.writeLong($L)", value);
            case FLOAT -> CodeBlock.of("out.writeFloat($L)", value);
            case DOUBLE -> CodeBlock.of("out.writeDouble($L)", value);
            case CHAR -> CodeBlock.of("out.writeString($T.valueOf($L))", String.class, value);
            case STRING -> CodeBlock.of("out.writeString($L)", value);
        };
    }

    @Override
    default CodeBlock accept(FieldSite site, CodeBlock value, CodeBlock held) {
        return site.check("required", value);
    }

    @Override
    default CodeBlock same(FieldSite site, CodeBlock value, CodeBlock other) {
        return switch (scalar()) {
            case FLOAT, DOUBLE ->
                CodeBlock.of("$T.compare($L, $L) == 0", javaType().box(), value, other);
            case STRING -> CodeBlock.of("$L.equals($L)", value, other);
            case BOOLEAN, BYTE, SHORT, INT, LONG, CHAR, COLOR -> CodeBlock.of("$L == $L", value, other);
        };
    }

    private static CodeBlock character(char value) {
        boolean plain = value >= ' ' && value < 127 && value != '\'' && value != '\\';
        return plain ? CodeBlock.of("'$L'", value) : CodeBlock.of("(char) $L", (int) value);
    }

    private CodeBlock real(JsonNode value) {
        if (value.isTextual()) {
            String constant = switch (value.asText()) {
                case "Infinity" -> "POSITIVE_INFINITY";
                case "-Infinity" -> "NEGATIVE_INFINITY";
                default -> "NaN";
            };
            return CodeBlock.of("$T.$L", javaType().box(), constant);
        }
        return scalar() == Scalar.FLOAT
                ? CodeBlock.of("$Lf", NumberOutput.toString(value.floatValue(), true))
                : CodeBlock.of("$L", NumberOutput.toString(value.doubleValue(), true));
    }
}
