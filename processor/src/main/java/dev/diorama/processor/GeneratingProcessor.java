package dev.diorama.processor;

import com.palantir.javapoet.JavaFile;
import dev.diorama.processor.read.Compilation;
import dev.diorama.processor.read.Diagnostics;
import dev.diorama.processor.read.Misuse;
import dev.diorama.processor.read.UnresolvedType;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Generates classes from one type at a time. A type that names something unresolved waits for a later round.
 *
 * <p>Errors wait for the last round, and code is generated in spite of them wherever it can be. Reported at once, an
 * error would end processing, and the compiler would bury it under every use of a class that was not generated.
 */
abstract class GeneratingProcessor extends AbstractProcessor {
    private final Set<String> waiting = new LinkedHashSet<>();
    private final Set<String> faulty = new LinkedHashSet<>();
    private Compilation compilation;

    /** The types that a round brings for this processor. */
    abstract Stream<TypeElement> subjects(RoundEnvironment round);

    /** Reads a type and gives the files for it. */
    abstract List<JavaFile> generate(Compilation compilation, TypeElement type, Diagnostics diagnostics);

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        compilation = new Compilation(environment);
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        compilation.enter(round);
        subjects(round).forEach(type -> waiting.add(type.getQualifiedName().toString()));
        if (round.processingOver()) {
            reportErrors(round.errorRaised());
        } else {
            waiting.removeIf(name -> compilation.find(name).map(this::write).orElse(false));
        }
        return false;
    }

    private boolean write(TypeElement type) {
        Diagnostics diagnostics = new Diagnostics();
        try {
            for (JavaFile file : generate(compilation, type, diagnostics)) {
                file.writeTo(processingEnv.getFiler());
            }
        } catch (UnresolvedType notYet) {
            return false;
        } catch (IOException e) {
            Diagnostics failure = new Diagnostics();
            failure.add(type, Misuse.CANNOT_WRITE, "The code for " + type + " cannot be written: " + e.getMessage());
            failure.report(processingEnv.getMessager());
        }
        if (!diagnostics.isEmpty()) {
            faulty.add(type.getQualifiedName().toString());
        }
        return true;
    }

    /** If another error cut processing short, a type that is still waiting is not at fault. */
    private void reportErrors(boolean cutShort) {
        Diagnostics diagnostics = new Diagnostics();
        faulty.addAll(waiting);
        for (String name : faulty) {
            try {
                for (TypeElement type : compilation.find(name).stream().toList()) {
                    generate(compilation, type, diagnostics);
                    if (!cutShort && waiting.contains(name)) {
                        diagnostics.add(
                                type,
                                Misuse.GENERATED_LATE,
                                type.getSimpleName()
                                        + " is, or names, a type that another processor generated in the last round, when no more code can be written. Generate that type earlier, or in a build of its own.");
                    }
                }
            } catch (UnresolvedType never) {
                // The compiler reports the missing symbol on the user's line; an error from here would repeat it.
            }
        }
        diagnostics.report(processingEnv.getMessager());
    }
}
