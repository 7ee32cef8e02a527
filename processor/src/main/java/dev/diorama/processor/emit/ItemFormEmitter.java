package dev.diorama.processor.emit;

import static com.palantir.javapoet.TypeName.BOOLEAN;
import static com.palantir.javapoet.TypeName.VOID;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.emit.RecordCode.Place;
import dev.diorama.processor.model.ChoiceType;
import dev.diorama.processor.model.EnumType;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the {@code ValueForm} of a record that a collection or a sealed interface holds. */
final class ItemFormEmitter {
    private static final Place VALUE = RecordCode.record("value");

    private final Slot record;
    private final TypeName type;
    private final List<Slot> slots;

    ItemFormEmitter(Slot record) {
        this.record = record;
        this.type = record.type().javaType();
        this.slots = record.recordFields();
    }

    TypeSpec emit() {
        TypeSpec.Builder form = TypeSpec.classBuilder(record.member("Item"))
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .superclass(Api.generic(Api.RECORD_FORM, type))
                .addMethod(MethodSpec.constructorBuilder()
                        .addStatement(
                                "super($L, $L)",
                                record.hasReferences(),
                                record.type().holds(EnumType.class)
                                        || record.type().holds(ChoiceType.class))
                        .build())
                .addMethod(Source.override("describes", BOOLEAN)
                        .addParameter(Object.class, "value")
                        .addStatement("return value instanceof $T", type)
                        .build())
                .addMethod(read())
                .addMethod(valueMethod("writeFields", VOID)
                        .addParameter(Api.VALUE_WRITER, "out")
                        .addCode(RecordCode.write(slots, VALUE))
                        .build())
                .addMethod(valueMethod("accept", type)
                        .addParameter(String.class, "field")
                        .addStatement("$T.required(value, field)", Api.VALUES)
                        .addCode(RecordCode.accept(slots, VALUE, RecordCode.NOWHERE))
                        .addStatement(rebuild(RecordCode.accepted(VALUE)))
                        .build())
                .addMethod(valueMethod("same", BOOLEAN)
                        .addParameter(type, "other")
                        .addStatement("return $L", RecordCode.same(slots, VALUE, RecordCode.record("other")))
                        .build());
        if (record.isMutable()) {
            form.addMethod(valueMethod("copy", type)
                    .addStatement(rebuild(slot -> slot.copy(VALUE.apply(slot))))
                    .build());
        }
        if (record.type().isCopiedOut()) {
            form.addMethod(valueMethod("expose", type)
                    .addStatement(rebuild(RecordCode.exposed(VALUE)))
                    .build());
        }
        if (record.hasReferences()) {
            form.addMethod(remap());
        }
        if (record.hasAssets()) {
            form.addMethod(valueMethod("visitAssets", VOID)
                    .addParameter(Api.ASSET_VISITOR, "visitor")
                    .addCode(RecordCode.visitAssets(slots, VALUE))
                    .build());
        }
        return form.build();
    }

    private MethodSpec read() {
        MethodSpec.Builder method = Source.override("read", type).addParameter(Api.VALUE_READER, "in");
        Slot.leaves(slots).forEach(slot -> method.addStatement(RecordCode.declare(slot, slot.initial())));
        return method.beginControlFlow("if (in.beginObject())")
                .addCode(RecordCode.read(slots, record.member("_FIELDS"), RecordCode.LOCALS))
                .endControlFlow()
                .addStatement(rebuild(RecordCode.LOCALS))
                .build();
    }

    private MethodSpec remap() {
        MethodSpec.Builder method = valueMethod("remap", type).addParameter(Api.REFERENCE_MAPPER, "mapper");
        List<Slot> references =
                Slot.leaves(slots).stream().filter(Slot::hasReferences).toList();
        references.forEach(slot -> method.addStatement(RecordCode.declare(slot, slot.remap(VALUE.apply(slot)))));
        CodeBlock unchanged = references.stream()
                .map(slot -> CodeBlock.of("$L == $L", slot.local(), VALUE.apply(slot)))
                .collect(CodeBlock.joining(" &&$W"));
        return method.beginControlFlow("if ($L)", unchanged)
                .addStatement("return value")
                .endControlFlow()
                .addStatement(rebuild(slot -> (slot.hasReferences() ? RecordCode.LOCALS : VALUE).apply(slot)))
                .build();
    }

    private CodeBlock rebuild(Place place) {
        return CodeBlock.of("return $L", record.make(place));
    }

    private MethodSpec.Builder valueMethod(String name, TypeName returns) {
        return Source.override(name, returns).addParameter(type, "value");
    }
}
