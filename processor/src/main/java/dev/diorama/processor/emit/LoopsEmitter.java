package dev.diorama.processor.emit;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeSpec;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.declared.LoopModel;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/** Writes the class that holds the loops of one class, such as {@code MovementLoops}. */
public final class LoopsEmitter {
    private LoopsEmitter() {}

    /** The file for {@code origin}'s loops. */
    public static JavaFile emit(LoopModel.Group group, Element origin) {
        TypeSpec.Builder type = TypeSpec.classBuilder(group.generated())
                .addJavadoc("The loops over the {@code @Each} methods of {@link $T}.\n", group.owner())
                .addModifiers(Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build());
        if (group.isPublic()) {
            type.addModifiers(Modifier.PUBLIC);
        }
        NameAllocator members = new NameAllocator();
        group.loops().forEach(loop -> members.newName(loop.name()));
        for (LoopModel loop : group.loops()) {
            String plan = members.newName(Source.constantCase(loop.name()) + "_PLAN");
            new LoopEmitter(group, loop, plan, members.newName(loop.name() + "Page")).addTo(type);
        }
        return Source.file(group.baseName(), type, group.warnings(), List.of(origin));
    }
}
