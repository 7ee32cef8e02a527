package dev.diorama.processor.emit;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.ValueType;
import dev.diorama.processor.model.ValueType.Scalar;
import java.util.List;

/** The expression for each operation on one slot that is no nested record. */
record ValueCode(Layout layout) {
    /** Whether the slot's operations go through a {@code ValueForm}. */
    static boolean hasForm(Slot slot) {
        return slot.isSaved()
                && (slot.type() instanceof ValueType.Choice
                        || slot.type() instanceof ValueType.Sequence
                        || slot.type() instanceof ValueType.Coded);
    }

    CodeBlock initial(Slot slot) {
        return literal(slot, slot.type(), slot.field().initial());
    }

    CodeBlock read(Slot slot, CodeBlock fallback) {
        if (hasForm(slot)) {
            return CodeBlock.of("$L.read(in, $L)", form(slot), fallback);
        } else if (slot.type() instanceof ValueType.Entity) {
            return CodeBlock.of("in.readEntity($L)", fallback);
        }
        Scalar scalar = scalar(slot);
        return switch (scalar) {
            case BYTE, SHORT ->
                CodeBlock.of(
                        "($1T) in.readInt($2L, $3T.MIN_VALUE, $3T.MAX_VALUE)",
                        scalar.javaType(),
                        fallback,
                        scalar.javaType().box());
            case COLOR -> CodeBlock.of("in.readRgb($L)", fallback);
            case STRING -> CodeBlock.of("in.readString($L)", fallback);
            default ->
                CodeBlock.of(
                        "in.read$L($L)", Source.capitalized(scalar.javaType().toString()), fallback);
        };
    }

    CodeBlock write(Slot slot, CodeBlock value) {
        if (hasForm(slot)) {
            return CodeBlock.of("$L.write($L, out)", form(slot), value);
        } else if (slot.type() instanceof ValueType.Entity) {
            return CodeBlock.of("out.writeEntity($L)", value);
        }
        return switch (scalar(slot)) {
            case BOOLEAN -> CodeBlock.of("out.writeBoolean($L)", value);
            case BYTE, SHORT, INT, LONG, COLOR -> CodeBlock.of("out.writeLong($L)", value);
            case FLOAT -> CodeBlock.of("out.writeFloat($L)", value);
            case DOUBLE -> CodeBlock.of("out.writeDouble($L)", value);
            case CHAR -> CodeBlock.of("out.writeString($T.valueOf($L))", String.class, value);
            case STRING -> CodeBlock.of("out.writeString($L)", value);
        };
    }

    /** Whether a value from the game has to pass {@link #accept} before it is stored. */
    static boolean isChecked(Slot slot) {
        return slot.hasReferences()
                || slot.hasAssets()
                || (slot.isSaved() && !slot.type().javaType().isPrimitive());
    }

    /** Checks a value from the game. {@code held} is what its row holds now, or is empty where there is no row. */
    CodeBlock accept(Slot slot, CodeBlock value, CodeBlock held) {
        CodeBlock label = Source.string(slot.label());
        if (slot.type() instanceof ValueType.Sequence || slot.type() instanceof ValueType.Coded) {
            return held.isEmpty()
                    ? CodeBlock.of("$L.accept($L, $L)", form(slot), value, label)
                    : CodeBlock.of("$L.accept($L, $L, $L)", form(slot), value, held, label);
        }
        String check = slot.type() instanceof ValueType.Entity ? "entity" : "required";
        return CodeBlock.of("$T.$L($L, $L)", Api.VALUES, check, value, label);
    }

    CodeBlock copy(Slot slot, CodeBlock value) {
        return slot.isMutable() ? CodeBlock.of("$L.copy($L)", form(slot), value) : value;
    }

    CodeBlock same(Slot slot, CodeBlock value, CodeBlock other) {
        if (slot.type() == Scalar.FLOAT || slot.type() == Scalar.DOUBLE) {
            return CodeBlock.of(
                    "$T.compare($L, $L) == 0", slot.type().javaType().box(), value, other);
        } else if (slot.type().javaType().isPrimitive() || slot.type() instanceof ValueType.Choice) {
            return CodeBlock.of("$L == $L", value, other);
        }
        return hasForm(slot)
                ? CodeBlock.of("$L.same($L, $L)", form(slot), value, other)
                : CodeBlock.of("$L.equals($L)", value, other);
    }

    CodeBlock remap(Slot slot, CodeBlock stored, CodeBlock mapper) {
        if (hasForm(slot)) {
            return CodeBlock.of("$L.remap($L, $L)", form(slot), stored, mapper);
        }
        return CodeBlock.of(
                "$T.remap($L, $T.$L, $L)",
                Api.VALUES,
                stored,
                layout.trait().name().token(),
                layout.member(slot, "_REFERENCE"),
                mapper);
    }

    CodeBlock remap(Slot slot, CodeBlock stored) {
        return remap(slot, stored, CodeBlock.of("mapper"));
    }

    CodeBlock visitAssets(Slot slot, CodeBlock value) {
        return slot.type() instanceof ValueType.Asset asset
                ? CodeBlock.of("visitor.visit($L, $L)", Source.string(asset.kind()), value)
                : CodeBlock.of("$L.visitAssets($L, visitor)", form(slot), value);
    }

    private CodeBlock form(Slot slot) {
        return CodeBlock.of("$T.$L", layout.trait().name().token(), layout.member(slot, "_FORM"));
    }

    private static Scalar scalar(Slot slot) {
        return slot.type() instanceof Scalar scalar ? scalar : Scalar.STRING;
    }

    private CodeBlock literal(Slot slot, ValueType type, JsonNode value) {
        if (type instanceof Scalar scalar) {
            return literal(scalar, value);
        } else if (type instanceof ValueType.Asset) {
            return Source.string(value.asText());
        } else if (type instanceof ValueType.Entity) {
            return CodeBlock.of("0L");
        } else if (type instanceof ValueType.Choice choice) {
            return choice.constants().stream()
                    .filter(constant -> constant.saved().equals(value.asText()))
                    .map(constant -> CodeBlock.of("$T.$L", choice.javaType(), constant.java()))
                    .findFirst()
                    .orElseThrow();
        } else if (type instanceof ValueType.Sequence list) {
            return Source.listOf(value.valueStream().map(item -> literal(slot, list.item(), item)));
        } else if (type instanceof ValueType.Nested nested) {
            List<Slot> parts = slot.isRecord() ? slot.children() : layout.itemSlots(slot);
            return CodeBlock.of(
                    "new $T($L)",
                    nested.javaType(),
                    Source.commas(parts.stream()
                            .map(part -> literal(part, part.type(), valueOf(part.field(), value)))));
        }
        return type instanceof ValueType.Coded ? CodeBlock.of("$L.initial()", form(slot)) : CodeBlock.of("null");
    }

    private static JsonNode valueOf(Field field, JsonNode object) {
        return object.has(field.name().saved()) ? object.path(field.name().saved()) : field.initial();
    }

    private static CodeBlock literal(Scalar scalar, JsonNode value) {
        return switch (scalar) {
            case BOOLEAN, INT -> CodeBlock.of("$L", value);
            case BYTE, SHORT -> CodeBlock.of("($T) $L", scalar.javaType(), value);
            case LONG -> CodeBlock.of("$LL", value);
            case COLOR -> CodeBlock.of("$L", "0x%06X".formatted(value.intValue()));
            case STRING -> Source.string(value.asText());
            case CHAR -> character(value.asText().charAt(0));
            case FLOAT, DOUBLE -> real(scalar, value);
        };
    }

    private static CodeBlock character(char value) {
        boolean plain = value >= ' ' && value < 127 && value != '\'' && value != '\\';
        return plain ? CodeBlock.of("'$L'", value) : CodeBlock.of("(char) $L", (int) value);
    }

    private static CodeBlock real(Scalar scalar, JsonNode value) {
        if (value.isTextual()) {
            String constant = switch (value.asText()) {
                case "Infinity" -> "POSITIVE_INFINITY";
                case "-Infinity" -> "NEGATIVE_INFINITY";
                default -> "NaN";
            };
            return CodeBlock.of("$T.$L", scalar.javaType().box(), constant);
        }
        return scalar == Scalar.FLOAT
                ? CodeBlock.of("$Lf", NumberOutput.toString(value.floatValue(), true))
                : CodeBlock.of("$L", NumberOutput.toString(value.doubleValue(), true));
    }
}
