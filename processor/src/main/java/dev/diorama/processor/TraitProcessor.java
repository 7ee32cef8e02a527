package dev.diorama.processor;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.JavaFile;
import dev.diorama.annotations.Trait;
import dev.diorama.processor.emit.TraitFiles;
import dev.diorama.processor.read.Compilation;
import dev.diorama.processor.read.Diagnostics;
import dev.diorama.processor.read.TraitReader;
import java.util.List;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * Writes the token, view and ref of each {@code @Trait}.
 *
 * <p>No processor here tells Gradle that it is incremental: a token holds the defaults and docs of records in other files,
 * and Gradle would neither write it again when one of those changes nor show the processor their docs.
 */
@AutoService(Processor.class)
@SupportedAnnotationTypes("dev.diorama.annotations.Trait")
public final class TraitProcessor extends GeneratingProcessor {
    @Override
    Stream<TypeElement> subjects(RoundEnvironment round) {
        return ElementFilter.typesIn(round.getElementsAnnotatedWith(Trait.class)).stream();
    }

    @Override
    List<JavaFile> generate(Compilation compilation, TypeElement type, Diagnostics diagnostics) {
        return TraitReader.read(compilation, type, diagnostics)
                .map(trait -> TraitFiles.of(trait, type))
                .orElse(List.of());
    }
}
