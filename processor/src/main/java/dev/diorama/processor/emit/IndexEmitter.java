package dev.diorama.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.declared.ModuleModel;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/** Writes a module's list of traits, such as {@code GameTraits}. */
public final class IndexEmitter {
    private IndexEmitter() {}

    /** The index, which depends on every one of {@code origins}. */
    public static JavaFile emit(ModuleModel module, List<? extends Element> origins) {
        CodeBlock tokens = module.traits().stream()
                .map(trait -> CodeBlock.of("\n$T.TYPE", trait.token()))
                .collect(CodeBlock.joining(","));
        TypeSpec.Builder type = TypeSpec.classBuilder(module.index())
                .addJavadoc("The traits of the module $L.\n", module.baseName().simpleName())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addField(FieldSpec.builder(Api.TRAIT_SET, "ALL", Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                        .addJavadoc("Hand this to a scene manager's builder.\n")
                        .initializer(
                                "new $T($L, $T.<$T>of($>$>$L$<$<))",
                                Api.TRAIT_SET,
                                Source.string(module.baseName().simpleName()),
                                Api.LIST,
                                Api.generic(Api.TRAIT_TYPE, Api.ANY),
                                tokens)
                        .build())
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build());
        return Source.file(module.baseName(), type, module.warnings(), origins);
    }
}
