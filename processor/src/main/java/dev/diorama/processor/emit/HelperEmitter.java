package dev.diorama.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.model.Container;
import dev.diorama.processor.model.EntityType;
import dev.diorama.processor.model.Helper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the methods of a view and a ref that read or change one item of a collection. */
final class HelperEmitter {
    private final List<Named> helpers = new ArrayList<>();

    private record Named(Slot slot, Helper helper, String name, String setter) {}

    /** They are named last, so that no field's own accessor gives way to one. */
    HelperEmitter(List<Slot> slots, NameAllocator accessors) {
        for (Slot slot : slots) {
            Map<String, String> names = new HashMap<>();
            String field = accessors.get(slot.label());
            for (Helper helper : slot.isSaved() && slot.type() instanceof Container container
                    ? container.helpers()
                    : List.<Helper>of()) {
                String name = names.computeIfAbsent(helper.suffix(), suffix -> accessors.newName(field + suffix));
                helpers.add(new Named(slot, helper, name, field));
            }
        }
    }

    List<MethodSpec> readers() {
        List<MethodSpec> methods = new ArrayList<>();
        for (Named each : helpers) {
            TypeName returns = each.helper.returns();
            if (returns != null) {
                methods.add(begin(each, returns)
                        .addStatement("return $L", code(each))
                        .build());
            }
        }
        return methods;
    }

    /** Each goes through the field's setter, which checks the item and marks the change. */
    List<MethodSpec> editors(ClassName ref) {
        return helpers.stream()
                .filter(each -> each.helper.returns() == null)
                .map(each -> begin(each, ref)
                        .addStatement("return this.$L($L)", each.setter, code(each))
                        .build())
                .toList();
    }

    private static MethodSpec.Builder begin(Named each, TypeName returns) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(each.name)
                .addJavadoc("$L\n", each.helper.doc())
                .addModifiers(Modifier.PUBLIC)
                .returns(returns)
                .addParameters(each.helper.parameters())
                .addStatement("int row = " + CursorEmitter.ROW_TO_READ);
        if (each.helper.seeks() && each.slot.type().parts().get(0).holds(EntityType.class)) {
            ParameterSpec sought = each.helper.parameters().get(0);
            method.addStatement(
                    "$N = $L.sought($N, columns.referencesSought())", sought, each.slot.formConstant(), sought);
        }
        return method;
    }

    private static CodeBlock code(Named each) {
        Map<String, CodeBlock> parts =
                Map.of("stored", RecordCode.row("columns", "row").apply(each.slot), "form", each.slot.formConstant());
        return CodeBlock.builder().addNamed(each.helper.code(), parts).build();
    }
}
