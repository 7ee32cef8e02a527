package dev.diorama.processor.emit;

import com.fasterxml.jackson.databind.JsonNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.model.AssetType;
import dev.diorama.processor.model.EntityType;
import dev.diorama.processor.model.EnumType;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.FieldSite;
import dev.diorama.processor.model.MapType;
import dev.diorama.processor.model.RecordType;
import dev.diorama.processor.model.Scalar;
import dev.diorama.processor.model.SetType;
import dev.diorama.processor.model.UserObject;
import dev.diorama.processor.model.ValueType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field at its place in a flattened record, with the names that generated code uses for it.
 *
 * @param path the Java names from the flattened record down to the field
 * @param access for each of those, the code that takes that step, such as {@code .x()}
 * @param owner the value class that it is a field of, if any
 * @param label what messages call it, such as {@code Patrol.home.x}
 * @param savedPath the saved names from the trait down, joined by dots
 * @param column the name of its array
 * @param local the name of a variable that holds it
 * @param recordFields the flattened fields of the record that it is
 * @param heldRecords one slot for each record that its collection or sealed interface holds
 */
record Slot(
        Layout layout,
        Field field,
        List<String> path,
        List<String> access,
        @Nullable ClassName owner,
        String label,
        String savedPath,
        String column,
        String local,
        List<Slot> recordFields,
        List<Slot> heldRecords)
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
        return recordFields;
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
        return CodeBlock.of("$L$L", record, String.join("", access));
    }

    /** Whether a value from the game has to pass {@link ValueType#accept} before it is stored. */
    boolean isChecked() {
        return hasReferences()
                || hasAssets()
                || (isSaved() && !type().javaType().isPrimitive());
    }

    CodeBlock initial() {
        CodeBlock value = literal(field.initial());
        // Only its form knows the order of a set or a map.
        boolean needsSorting =
                !field.initial().isEmpty() && (type().holds(SetType.class) || type().holds(MapType.class));
        return needsSorting ? type().accept(this, value, CodeBlock.of("")) : value;
    }

    @Override
    public CodeBlock literal(JsonNode value) {
        // What a value class starts as, such as a quaternion's w of 1, only its constructor knows.
        return owner != null && value.isMissingNode()
                ? CodeBlock.of("new $T().$L", owner, field.name().java())
                : type().literal(this, value);
    }

    @Override
    public Slot of(RecordType record) {
        return heldRecords.stream()
                .filter(held -> held.type().javaType().equals(record.javaType()))
                .findFirst()
                .orElse(this);
    }

    /** The record that this slot is, made from its leaves. */
    CodeBlock make(RecordCode.Place place) {
        return ((RecordType) type()).make(this, RecordCode.values(children(), place));
    }

    /** A stored value as a game may have it. */
    CodeBlock expose(CodeBlock stored) {
        return isSaved() && type().isCopiedOut() ? CodeBlock.of("$L.expose($L)", formConstant(), stored) : stored;
    }

    /** The runtime's description of this leaf's array. */
    CodeBlock describe() {
        boolean isPrimitive = type().javaType().isPrimitive();
        String kind;
        CodeBlock form = CodeBlock.of("null");
        if (!isSaved()) {
            kind = isPrimitive || type() instanceof EnumType ? "RUNTIME_VALUE" : "RUNTIME_OBJECT";
        } else if (isPrimitive) {
            kind = hasReferences() ? "REFERENCE" : "NUMBER";
        } else {
            kind = isMutable() ? "CODED" : "VALUE";
            form = type() instanceof Scalar || isAsset() ? Scalar.STRING.form(this) : formConstant();
        }
        return CodeBlock.of("new $1T($2L, $1T.Kind.$3L, $4L)", Api.COLUMN, Source.string(savedPath), kind, form);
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
