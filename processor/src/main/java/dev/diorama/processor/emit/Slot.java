package dev.diorama.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.model.AssetType;
import dev.diorama.processor.model.EntityType;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.FieldSite;
import dev.diorama.processor.model.RecordType;
import dev.diorama.processor.model.UserObject;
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
 * @param recordFields the flattened fields of the record that it holds, itself or within lists
 */
record Slot(
        Layout layout,
        Field field,
        List<String> path,
        String label,
        String savedPath,
        String column,
        String local,
        List<Slot> recordFields)
        implements FieldSite {
    static Stream<Slot> all(List<Slot> slots) {
        return slots.stream().flatMap(slot -> Stream.concat(Stream.of(slot), all(slot.children())));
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
        return type() instanceof RecordType;
    }

    /** The fields of a nested record, which have columns beside this slot's neighbours. */
    List<Slot> children() {
        return isRecord() ? recordFields : List.of();
    }

    boolean isAsset() {
        return type() instanceof AssetType;
    }

    boolean isSaved() {
        return !field.runtimeOnly();
    }

    boolean hasReferences() {
        return isSaved() && !field.worldOwned() && type().holds(EntityType.class);
    }

    boolean hasAssets() {
        return type().holds(AssetType.class);
    }

    boolean isMutable() {
        return type().holds(UserObject.Coded.class);
    }

    /** The field's value within a record. */
    CodeBlock in(String record) {
        return CodeBlock.of("$L.$L()", record, String.join("().", path));
    }

    /** Whether a value from the game has to pass {@link ValueType#accept} before it is stored. */
    boolean isChecked() {
        return hasReferences()
                || hasAssets()
                || (isSaved() && !type().javaType().isPrimitive());
    }

    CodeBlock initial() {
        return type().literal(this, field.initial());
    }

    CodeBlock copy(CodeBlock value) {
        return isMutable() ? CodeBlock.of("$L.copy($L)", formConstant(), value) : value;
    }

    CodeBlock remap(CodeBlock stored) {
        return type().remap(this, stored, CodeBlock.of("mapper"));
    }

    @Override
    public ClassName token() {
        return layout.trait().name().token();
    }

    @Override
    public String member(String suffix) {
        return layout.member(this, suffix);
    }
}
