package dev.diorama.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.ValueType;
import java.util.List;
import java.util.stream.Stream;

/**
 * A field at its place in a flattened record, with the names that generated code uses for it.
 *
 * @param path the Java names from the flattened record down to the field
 * @param label what messages call it, such as {@code Patrol.home.x}
 * @param savedPath the saved names from the trait down, joined by dots
 * @param column the name of its array
 * @param local the name of a variable that holds it
 * @param children the fields of a nested record
 */
record Slot(
        Field field,
        List<String> path,
        String label,
        String savedPath,
        String column,
        String local,
        List<Slot> children) {
    static Stream<Slot> all(List<Slot> slots) {
        return slots.stream().flatMap(slot -> Stream.concat(Stream.of(slot), all(slot.children)));
    }

    /** The slots that hold a value of their own. */
    static List<Slot> leaves(List<Slot> slots) {
        return all(slots)
                .filter(slot -> !slot.isRecord() && !slot.field.worldOwned())
                .toList();
    }

    static List<Slot> savedLeaves(List<Slot> slots) {
        return leaves(slots).stream().filter(Slot::isSaved).toList();
    }

    static List<Slot> saved(List<Slot> slots) {
        return slots.stream().filter(Slot::isSaved).toList();
    }

    ValueType type() {
        return field.type();
    }

    boolean isRecord() {
        return type() instanceof ValueType.Nested;
    }

    boolean isSaved() {
        return !field.runtimeOnly();
    }

    boolean hasReferences() {
        return isSaved() && !field.worldOwned() && type().holds(ValueType.Entity.class);
    }

    boolean hasAssets() {
        return type().holds(ValueType.Asset.class);
    }

    boolean isMutable() {
        return type().holds(ValueType.Coded.class);
    }

    /** The field's value within a record. */
    CodeBlock in(String record) {
        return CodeBlock.of("$L.$L()", record, String.join("().", path));
    }
}
