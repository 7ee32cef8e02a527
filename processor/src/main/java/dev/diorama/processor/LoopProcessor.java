package dev.diorama.processor;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.JavaFile;
import dev.diorama.annotations.Each;
import dev.diorama.processor.emit.LoopsEmitter;
import dev.diorama.processor.read.Compilation;
import dev.diorama.processor.read.Diagnostics;
import dev.diorama.processor.read.LoopReader;
import java.util.List;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.element.TypeElement;

/** Writes the loops of each class that has {@code @Each} methods. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("dev.diorama.annotations.Each")
public final class LoopProcessor extends GeneratingProcessor {
    @Override
    Stream<TypeElement> subjects(RoundEnvironment round) {
        return round.getElementsAnnotatedWith(Each.class).stream().map(Compilation::typeAround);
    }

    @Override
    List<JavaFile> generate(Compilation compilation, TypeElement type, Diagnostics diagnostics) {
        return LoopReader.read(compilation, type, diagnostics).stream()
                .map(group -> LoopsEmitter.emit(group, type))
                .toList();
    }
}
