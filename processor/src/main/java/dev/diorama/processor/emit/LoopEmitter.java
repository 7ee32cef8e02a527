package dev.diorama.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.declared.LoopModel;
import dev.diorama.processor.declared.LoopModel.Parameter;
import dev.diorama.processor.declared.LoopModel.Role;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * Writes one loop: its plan, the method that games call, and the method for one page.
 */
final class LoopEmitter {
    private static final List<String> LOCALS =
            List.of("world", "loop", "chunk", "word", "rows", "at", "end", "row", "self", "generations", "yield");

    private final LoopModel.Group group;
    private final LoopModel loop;
    private final String plan;
    private final String page;
    private final List<Parameter> cursors;
    private final List<Parameter> passedIn;
    private final boolean checked;
    private final NameAllocator names = new NameAllocator();

    LoopEmitter(LoopModel.Group group, LoopModel loop, String plan, String page) {
        this.group = group;
        this.loop = loop;
        this.plan = plan;
        this.page = page;
        this.cursors = loop.parameters().stream().filter(Parameter::isCursor).toList();
        this.passedIn = loop.parameters().stream().filter(Parameter::isPassedIn).toList();
        this.checked = loop.takes(Role.WORLD);
        LOCALS.forEach(names::newName);
        Stream.of(Api.LIST, Api.CHUNK, Api.CURSOR, Api.WORLD_POSE, group.owner())
                .flatMap(Source::roots)
                .forEach(names::newName);
        loop.parameters().forEach(parameter -> names.newName(Source.variable(parameter.name()), parameter));
    }

    void addTo(TypeSpec.Builder type) {
        MethodSpec.Builder entry = signature(
                        MethodSpec.methodBuilder(loop.name()).addParameter(Api.WORLD, "world"))
                .addJavadoc("Calls {@code $L} for every matching entity.\n", label())
                .varargs(loop.varargs()
                        && loop.parameters().get(loop.parameters().size() - 1).isPassedIn());
        if (loop.isPublic()) {
            entry.addModifiers(Modifier.PUBLIC);
        }
        if (loop.runs()) {
            type.addField(plan()).addMethod(entry.addCode(overPages()).build()).addMethod(pageMethod());
        } else {
            type.addMethod(
                    entry.addStatement("throw new $T($S)", AssertionError.class, "This loop's method has an error.")
                            .build());
        }
    }

    private FieldSpec plan() {
        CodeBlock.Builder filter = CodeBlock.builder().add("$T", Api.FILTER);
        loop.filter().stream()
                .filter(term -> term.getKey().equals("all") || !term.getValue().isEmpty())
                .forEach(term -> filter.add(".$L($L)", term.getKey(), Source.classes(term.getValue())));
        if (loop.includeInactive()) {
            filter.add(".includingInactive()");
        }
        return FieldSpec.builder(Api.LOOP_PLAN, plan, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer(
                        "new $T($>$>\n$L,\n$L,\n$L,\n$L,\n$L)$<$<",
                        Api.LOOP_PLAN,
                        Source.string(label()),
                        filter.build(),
                        traits(cursors.stream()),
                        traits(cursors.stream().filter(cursor -> cursor.role() == Role.REF)),
                        checked)
                .build();
    }

    private CodeBlock overPages() {
        CodeBlock.Builder code = CodeBlock.builder();
        if (loop.takes(Role.POSE)) {
            code.addStatement("$T.prepare(world)", Api.WORLD_POSE);
        }
        Stream<String> leading = needsWorld() ? Stream.of("chunk", "world") : Stream.of("chunk");
        CodeBlock call = CodeBlock.of(
                "$L($L)",
                page,
                String.join(
                        ", ",
                        Stream.concat(leading, passedIn.stream().map(names::get))
                                .toList()));
        code.beginControlFlow("try ($T loop = world.loop($L))", Api.LOOP, plan);
        if (loop.parallel()) {
            code.addStatement("loop.inParallel(chunk -> $L)", call);
        } else {
            code.beginControlFlow("for ($T chunk = loop.next(); chunk != null; chunk = loop.next())", Api.CHUNK)
                    .addStatement(call)
                    .endControlFlow();
        }
        return code.endControlFlow().build();
    }

    private MethodSpec pageMethod() {
        MethodSpec.Builder method =
                MethodSpec.methodBuilder(page).addModifiers(Modifier.PRIVATE).addParameter(Api.CHUNK, "chunk");
        if (needsWorld()) {
            method.addParameter(Api.WORLD, "world");
        }
        signature(method);
        for (Parameter parameter : loop.parameters()) {
            if (parameter.isCursor()) {
                CodeBlock made = parameter.optional() ? CodeBlock.of("null") : lookUp(parameter);
                method.addStatement("$T $L = $L", classOf(parameter), names.get(parameter), made);
            } else if (parameter.role() == Role.POSE) {
                method.addStatement("$1T $2L = $1T.of(world, chunk)", Api.WORLD_POSE, names.get(parameter));
            }
        }
        if (loop.takes(Role.SELF)) {
            method.addStatement("int[] generations = chunk.generations()");
        }
        return method.beginControlFlow("try")
                .addCode(checked ? checkedRows() : uncheckedRows())
                .nextControlFlow("finally")
                .addCode(parking())
                .endControlFlow()
                .build();
    }

    private CodeBlock checkedRows() {
        CodeBlock.Builder code = CodeBlock.builder();
        cursors.stream().filter(cursor -> !cursor.optional()).forEach(cursor -> code.add(bind(cursor)));
        code.beginControlFlow(
                        "for (int word = chunk.nextWord(0); word < $T.WORDS; word = chunk.nextWord(word + 1))",
                        Api.CHUNK)
                .beginControlFlow("for (long rows = chunk.matches(word); rows != 0; )")
                .addStatement("int row = $T.firstRow(word, rows)", Api.CHUNK)
                .addStatement("rows &= rows - 1")
                .add(visit())
                .beginControlFlow("if (chunk.isUnsettled())")
                .addStatement("rows = chunk.matchesAfter(row)");
        cursors.forEach(cursor -> code.add(ifMade(cursor, bind(cursor))));
        return code.endControlFlow().endControlFlow().endControlFlow().build();
    }

    /** Readies a cursor to be moved by row. */
    private CodeBlock bind(Parameter cursor) {
        return checked
                ? CodeBlock.of("$1L.bindTo(chunk.trust($2L, $1L));\n", names.get(cursor), cursors.indexOf(cursor))
                : CodeBlock.of("$L.bindTo(0);\n", names.get(cursor));
    }

    private CodeBlock ifMade(Parameter cursor, CodeBlock code) {
        return cursor.optional()
                ? CodeBlock.builder()
                        .beginControlFlow("if ($L != null)", names.get(cursor))
                        .add(code)
                        .endControlFlow()
                        .build()
                : code;
    }

    private CodeBlock uncheckedRows() {
        CodeBlock.Builder code = CodeBlock.builder();
        // Here, where the JIT sees it, so that the checks drop out of the loops.
        cursors.stream().filter(cursor -> !cursor.optional()).forEach(cursor -> code.add(bind(cursor)));
        return code.beginControlFlow("for (int word = chunk.nextFullWord(0); word < $T.WORDS; )", Api.CHUNK)
                .add("// A counted range, which the JIT can vectorise.\n")
                .addStatement("int end = chunk.endOfFullWords(word)")
                .beginControlFlow("for (int row = word << 6; row < end << 6; row++)")
                .add(visit())
                .endControlFlow()
                .addStatement("word = chunk.nextFullWord(end)")
                .endControlFlow()
                .addStatement("char[] rows = chunk.looseRows()")
                .beginControlFlow("for (int at = 0, end = chunk.looseRowCount(); at < end; at++)")
                .addStatement("int row = rows[at]")
                .add(visit())
                .endControlFlow()
                .build();
    }

    /** Makes a cursor that the body has kept throw, where it would otherwise reach some other entity. */
    private CodeBlock parking() {
        CodeBlock.Builder code = CodeBlock.builder();
        for (Parameter cursor : cursors) {
            code.add(ifMade(
                    cursor,
                    CodeBlock.of("$1L.bindTo($2T.PARKED);\n$1L.stopTrusting();\n", names.get(cursor), Api.CURSOR)));
        }
        return code.build();
    }

    /** Moves the cursors to {@code row} and calls the user's method. */
    private CodeBlock visit() {
        CodeBlock.Builder code = CodeBlock.builder();
        if (loop.takes(Role.SELF)) {
            code.addStatement("long self = chunk.entity(generations, row)");
        }
        for (Parameter parameter : loop.parameters()) {
            String name = names.get(parameter);
            if (parameter.optional()) {
                code.beginControlFlow("if ($L)", has(parameter))
                        .beginControlFlow("if ($L == null)", name)
                        .addStatement("$L = $L", name, lookUp(parameter))
                        .add(bind(parameter))
                        .endControlFlow()
                        .addStatement("$L.moveToRow(row)", name)
                        .endControlFlow();
            } else if (parameter.isCursor() || parameter.role() == Role.POSE) {
                code.addStatement("$L.moveToRow(row)", name);
            }
        }
        CodeBlock target = loop.takes(Role.INSTANCE)
                ? CodeBlock.of("$L", names.get(loop.parameters().get(0)))
                : CodeBlock.of("$T", group.owner());
        Stream<CodeBlock> arguments = loop.parameters().stream()
                .filter(parameter -> parameter.role() != Role.INSTANCE)
                .map(this::argument);
        return code.addStatement("$L.$L($L)", target, loop.name(), Source.commas(arguments))
                .build();
    }

    private CodeBlock argument(Parameter parameter) {
        if (parameter.optional()) {
            return CodeBlock.of("$L ? $L : null", has(parameter), names.get(parameter));
        }
        return switch (parameter.role()) {
            case SELF -> CodeBlock.of("self");
            case WORLD -> CodeBlock.of("world");
            default -> CodeBlock.of("$L", names.get(parameter));
        };
    }

    /** Finishes a signature with what the caller passes in. */
    private MethodSpec.Builder signature(MethodSpec.Builder method) {
        passedIn.forEach(parameter -> method.addParameter(parameter.type(), names.get(parameter)));
        return method.addModifiers(Modifier.STATIC)
                .addTypeVariables(loop.typeVariables())
                .addExceptions(loop.thrown());
    }

    private CodeBlock has(Parameter cursor) {
        return CodeBlock.of("chunk.has($L, row)", cursors.indexOf(cursor));
    }

    private CodeBlock lookUp(Parameter cursor) {
        return CodeBlock.of("($T) chunk.cursor($L)", classOf(cursor), cursors.indexOf(cursor));
    }

    private TypeName classOf(Parameter cursor) {
        return checked
                ? cursor.type()
                : CursorEmitter.unchecked((ClassName) cursor.type().withoutAnnotations());
    }

    private boolean needsWorld() {
        return checked || loop.takes(Role.POSE);
    }

    private String label() {
        return group.baseName().simpleName() + "." + loop.name();
    }

    private static CodeBlock traits(Stream<Parameter> parameters) {
        return Source.listOf(parameters.map(parameter -> CodeBlock.of("$T.class", parameter.trait())));
    }
}
