package dev.diorama.processor.emit;

import static com.palantir.javapoet.TypeName.BOOLEAN;
import static com.palantir.javapoet.TypeName.INT;
import static com.palantir.javapoet.TypeName.VOID;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.emit.RecordCode.Place;
import dev.diorama.processor.model.TraitName;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes a trait's columns. */
final class StorageEmitter {
    private static final Place ROW = RecordCode.row("this", "row");

    private final Layout layout;
    private final TraitName name;
    private final List<Slot> slots;
    private final TypeName columnsType;

    StorageEmitter(Layout layout) {
        this.layout = layout;
        this.name = layout.trait().name();
        this.slots = layout.slots();
        this.columnsType = Api.generic(Api.COLUMNS, name.type());
    }

    TypeSpec emit() {
        TypeSpec.Builder type = TypeSpec.classBuilder(name.storage())
                .addJavadoc(
                        "One array per field, replaced as its page grows. Writing to one marks no change: use a ref.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(columnsType);
        for (Slot slot : Slot.leaves(slots)) {
            type.addField(ArrayTypeName.of(slot.type().javaType()), slot.column(), Modifier.PUBLIC);
        }
        type.addMethod(constructor()).addMethod(resize()).addMethod(get()).addMethod(set());
        if (Slot.leaves(slots).stream().anyMatch(Slot::hasReferences)) {
            type.addMethod(remap());
        }
        type.addMethod(reset())
                .addMethod(rowMethod("read", VOID)
                        .addParameter(Api.VALUE_READER, "in")
                        .addCode(RecordCode.read(slots, "FIELDS", ROW))
                        .build())
                .addMethod(rowMethod("write", VOID)
                        .addParameter(Api.VALUE_WRITER, "out")
                        .addCode(RecordCode.write(slots, ROW))
                        .build())
                .addMethod(copySaved())
                .addMethod(array())
                .addMethod(sameSaved());
        if (!slots.isEmpty()) {
            type.addMethod(Source.override("newCursor", Api.CURSOR)
                    .addParameter(BOOLEAN, "checked")
                    .addStatement(
                            "return checked ? new $T(this) : new $T(this)",
                            name.ref(),
                            CursorEmitter.unchecked(name.ref()))
                    .build());
        }
        if (slots.stream().anyMatch(Slot::hasAssets)) {
            type.addMethod(rowMethod("visitAssets", VOID)
                    .addParameter(Api.ASSET_VISITOR, "visitor")
                    .addCode(RecordCode.visitAssets(slots, ROW))
                    .build());
        }
        assets().forEach(slot -> addMemo(type, slot));
        return type.build();
    }

    private MethodSpec constructor() {
        MethodSpec.Builder method = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PRIVATE)
                .addParameter(INT, "capacity")
                .addParameter(Api.ENTITY_ROWS, "entities")
                .addStatement("super(TYPE, entities)");
        boolean generic = false;
        for (Slot slot : Slot.leaves(slots)) {
            TypeName element = slot.type().javaType();
            int dimensions = 0;
            for (; element instanceof ArrayTypeName array; dimensions++) {
                element = array.componentType();
            }
            if (element instanceof ParameterizedTypeName parameterized) {
                element = parameterized.rawType();
                generic = true;
            }
            method.addStatement("this.$L = new $T[capacity]$L", slot.column(), element, "[]".repeat(dimensions));
        }
        if (generic) {
            method.addAnnotation(Source.suppress(List.of("rawtypes", "unchecked")));
        }
        return method.build();
    }

    private MethodSpec resize() {
        MethodSpec.Builder method = Source.override("resize", VOID).addParameter(INT, "capacity");
        Slot.leaves(slots)
                .forEach(slot ->
                        method.addStatement("this.$1L = $2T.copyOf(this.$1L, capacity)", slot.column(), Arrays.class));
        assets().forEach(slot -> method.addStatement("this.$L = null", layout.memo(slot)));
        return method.build();
    }

    private MethodSpec get() {
        return rowMethod("get", name.type())
                .addStatement(
                        "return new $T($L)",
                        name.type(),
                        Source.commas(RecordCode.values(slots, RecordCode.exposed(ROW))))
                .build();
    }

    private MethodSpec set() {
        return rowMethod("set", VOID)
                .addParameter(name.type(), "value")
                .addCode(RecordCode.store(slots, RecordCode.record("value"), "this"))
                .build();
    }

    private MethodSpec remap() {
        MethodSpec.Builder method = rowMethod("remap", VOID).addParameter(Api.REFERENCE_MAPPER, "mapper");
        Slot.leaves(slots).stream()
                .filter(Slot::hasReferences)
                .forEach(slot -> method.addStatement("$L = $L", ROW.apply(slot), slot.remap(ROW.apply(slot))));
        return method.build();
    }

    private MethodSpec reset() {
        MethodSpec.Builder method = rowMethod("reset", VOID);
        Slot.leaves(slots).forEach(slot -> method.addStatement(assign(slot, slot.initial())));
        for (Slot slot : assets()) {
            method.beginControlFlow("if (this.$L != null)", layout.memo(slot))
                    .addStatement("this.$L[row] = null", layout.memo(slot))
                    .endControlFlow();
        }
        return method.build();
    }

    private MethodSpec copySaved() {
        MethodSpec.Builder method = rowMethod("copySaved", VOID)
                .addParameter(columnsType, "from")
                .addParameter(INT, "fromRow")
                .addCode(cast("source", "from"));
        Place source = RecordCode.row("source", "fromRow");
        Slot.savedLeaves(slots).forEach(slot -> method.addStatement(assign(slot, slot.copy(source.apply(slot)))));
        return method.build();
    }

    private static CodeBlock assign(Slot slot, CodeBlock value) {
        return slot.type().javaType().isPrimitive()
                ? CodeBlock.of("$L = $L", ROW.apply(slot), value)
                : CodeBlock.of("$T.store(this.$L, row, $L)", Api.VALUES, slot.column(), value);
    }

    private MethodSpec array() {
        MethodSpec.Builder method = Source.override("array", ClassName.OBJECT).addParameter(INT, "index");
        List<Slot> leaves = Slot.leaves(slots);
        method.beginControlFlow("switch (index)");
        for (int at = 0; at < leaves.size(); at++) {
            method.addStatement("case $L: return this.$L", at, leaves.get(at).column());
        }
        return method.addStatement("default: throw new $T(index)", AssertionError.class)
                .endControlFlow()
                .build();
    }

    private MethodSpec sameSaved() {
        return rowMethod("sameSaved", BOOLEAN)
                .addParameter(columnsType, "other")
                .addParameter(INT, "otherRow")
                .addCode(cast("that", "other"))
                .addStatement("return $L", RecordCode.same(slots, ROW, RecordCode.row("that", "otherRow")))
                .build();
    }

    private void addMemo(TypeSpec.Builder type, Slot slot) {
        String memo = layout.memo(slot);
        TypeName array = ArrayTypeName.of(ClassName.OBJECT);
        type.addField(array, memo, Modifier.PRIVATE)
                .addMethod(MethodSpec.methodBuilder(memo)
                        .returns(array)
                        .addStatement("$T memo = this.$L", array, memo)
                        .beginControlFlow("if (memo == null)")
                        .addStatement("this.$L = memo = new $T[this.$L.length]", memo, ClassName.OBJECT, slot.column())
                        .endControlFlow()
                        .addStatement("return memo")
                        .build());
    }

    private List<Slot> assets() {
        return Slot.leaves(slots).stream().filter(Slot::isAsset).toList();
    }

    private CodeBlock cast(String local, String parameter) {
        return Slot.savedLeaves(slots).isEmpty()
                ? CodeBlock.of("")
                : CodeBlock.of("$1T $2L = ($1T) $3L;\n", name.storage(), local, parameter);
    }

    private static MethodSpec.Builder rowMethod(String method, TypeName returns) {
        return Source.override(method, returns).addParameter(INT, "row");
    }
}
