package dev.diorama.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.model.Container;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The statements that walk a flattened record, whether its values are in columns, in locals or in a record. */
final class RecordCode {
    /** Where the value of each slot is. */
    interface Place extends Function<Slot, CodeBlock> {}

    static final Place LOCALS = slot -> CodeBlock.of("$L", slot.local());
    static final Place NOWHERE = slot -> CodeBlock.of("");

    private RecordCode() {}

    static Place row(String columns, String row) {
        return slot -> slot.field().worldOwned()
                ? CodeBlock.of(
                        "$L.entities().$L($L)", columns, slot.field().name().java(), row)
                : CodeBlock.of("$L.$L[$L]", columns, slot.column(), row);
    }

    static Place record(String record) {
        return slot -> slot.in(record);
    }

    /** The value of each slot, with nested records built from their leaves. */
    static Stream<CodeBlock> values(List<Slot> slots, Place place) {
        return slots.stream().map(slot -> slot.isRecord() ? slot.make(place) : place.apply(slot));
    }

    /** The values as a game may have them. */
    static Place exposed(Place stored) {
        return slot -> slot.expose(stored.apply(slot));
    }

    /** Reads the keys of an object that has been begun. */
    static CodeBlock read(List<Slot> slots, String fieldNames, Place place) {
        return read(slots, fieldNames, place, "index");
    }

    private static CodeBlock read(List<Slot> slots, String fieldNames, Place place, String index) {
        CodeBlock.Builder code = CodeBlock.builder()
                .beginControlFlow(
                        "for (int $1L = in.nextField($2L); $1L >= 0; $1L = in.nextField($2L))", index, fieldNames)
                .beginControlFlow("switch ($L)", index);
        List<Slot> saved = Slot.saved(slots);
        for (int position = 0; position < saved.size(); position++) {
            Slot slot = saved.get(position);
            if (slot.isRecord()) {
                code.beginControlFlow("case $L ->", position)
                        .beginControlFlow("if (in.beginObject())")
                        .add(read(slot.children(), slot.member("_FIELDS"), place, slot.local()))
                        .endControlFlow()
                        .endControlFlow();
            } else if (slot.field().worldOwned()) {
                code.addStatement(
                        "case $L -> in.readWorldOwned($S)",
                        position,
                        slot.field().name().saved());
            } else {
                code.addStatement(
                        "case $L -> $L = $L",
                        position,
                        place.apply(slot),
                        slot.type().read(slot, place.apply(slot)));
            }
        }
        return code.addStatement("default -> throw new $T($L)", AssertionError.class, index)
                .endControlFlow()
                .endControlFlow()
                .build();
    }

    /** Writes names and values, without the braces around them. */
    static CodeBlock write(List<Slot> slots, Place place) {
        CodeBlock.Builder code = CodeBlock.builder();
        for (Slot slot : Slot.saved(slots)) {
            CodeBlock name = Source.string(slot.field().name().saved());
            code.addStatement("out.name($L)", name);
            if (slot.isRecord()) {
                code.addStatement("out.beginObject()")
                        .add(write(slot.children(), place))
                        .addStatement("out.endObject()");
            } else if (slot.field().worldOwned()) {
                code.addStatement("out.writeWorldOwned($L)", name);
            } else {
                code.addStatement(slot.type().write(slot, place.apply(slot)));
            }
        }
        return code.build();
    }

    /** Checks every part of a record from the game into a local. {@link #accepted} then finds the parts. */
    static CodeBlock accept(List<Slot> slots, Place given, Place held) {
        CodeBlock.Builder code = CodeBlock.builder();
        for (Slot slot : slots) {
            if (slot.field().worldOwned()) {
                // Asking the world for a guid mints one, so it is asked only about a value that was given.
                CodeBlock unset = slot.initial();
                code.beginControlFlow(
                                slot.type().javaType().isPrimitive() ? "if ($2L != $1L)" : "if (!$1L.equals($2L))",
                                unset,
                                given.apply(slot))
                        .addStatement(
                                "requireUnchanged($S, $L, $L, $L)",
                                slot.field().name().java(),
                                given.apply(slot),
                                held.apply(slot),
                                unset)
                        .endControlFlow();
            } else if (slot.isRecord()) {
                code.addStatement(slot.check("required", given.apply(slot)));
                code.add(accept(slot.children(), given, held));
            } else if (slot.isChecked()) {
                code.addStatement(declare(slot, slot.type().accept(slot, given.apply(slot), held.apply(slot))));
            }
        }
        return code.build();
    }

    static Place accepted(Place given) {
        return slot -> slot.isChecked() ? LOCALS.apply(slot) : given.apply(slot);
    }

    /** Checks a value from the game and stores it in the row {@code row} of the variable {@code columns}. */
    static CodeBlock store(List<Slot> slots, Place given, String columns) {
        Place held = row(columns, "row");
        Place checked = accepted(given);
        CodeBlock.Builder code = accept(slots, given, held).toBuilder();
        CodeBlock mapper = CodeBlock.of("$L.referencesWritten(row)", columns);
        Slot.leaves(slots).stream()
                .filter(Slot::hasReferences)
                .forEach(slot -> code.addStatement(
                        "$L = $L", slot.local(), slot.type().remap(slot, checked.apply(slot), mapper)));
        code.add(forgetKept(Slot.savedLeaves(slots), checked, columns));
        Slot.leaves(slots).forEach(slot -> code.addStatement("$L = $L", held.apply(slot), checked.apply(slot)));
        return code.build();
    }

    private static CodeBlock forgetKept(List<Slot> leaves, Place given, String columns) {
        if (leaves.isEmpty()) {
            return CodeBlock.of("");
        }
        CodeBlock.Builder code = CodeBlock.builder().beginControlFlow("if ($L.hasStandIns)", columns);
        for (Slot slot : leaves) {
            CodeBlock lists = slot.type() instanceof Container
                    ? CodeBlock.of(
                            ", $L, $L", given.apply(slot), row(columns, "row").apply(slot))
                    : CodeBlock.of("");
            code.addStatement("$L.forgetKept(row, $L$L)", columns, Source.string(slot.savedPath()), lists);
        }
        return code.endControlFlow().build();
    }

    static CodeBlock same(List<Slot> slots, Place one, Place other) {
        List<Slot> leaves = Slot.savedLeaves(slots);
        return leaves.isEmpty()
                ? CodeBlock.of("true")
                : leaves.stream()
                        .map(slot -> slot.type().same(slot, one.apply(slot), other.apply(slot)))
                        .collect(CodeBlock.joining("\n&& "));
    }

    static CodeBlock visitAssets(List<Slot> slots, Place place) {
        CodeBlock.Builder code = CodeBlock.builder();
        Slot.leaves(slots).stream()
                .filter(Slot::hasAssets)
                .forEach(slot -> code.addStatement(slot.type().visitAssets(slot, place.apply(slot))));
        return code.build();
    }

    static CodeBlock declare(Slot slot, CodeBlock value) {
        return CodeBlock.of("$T $L = $L", slot.type().javaType(), slot.local(), value);
    }
}
