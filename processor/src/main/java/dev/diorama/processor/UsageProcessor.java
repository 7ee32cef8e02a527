package dev.diorama.processor;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.JavaFile;
import dev.diorama.processor.read.Compilation;
import dev.diorama.processor.read.Diagnostics;
import dev.diorama.processor.read.MisplacedAnnotations;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.element.TypeElement;

/**
 * Refuses misplaced annotations. It also claims all of Diorama's, so that {@code -Xlint:processing} stays quiet, and
 * must therefore run after the other processors. Its name puts it last in the service file.
 */
@AutoService(Processor.class)
@SupportedAnnotationTypes("dev.diorama.annotations.*")
public final class UsageProcessor extends GeneratingProcessor {
    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // They are our own, and a game built with -Werror needs them claimed.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        super.process(annotations, round);
        return true;
    }

    @Override
    Stream<TypeElement> subjects(RoundEnvironment round) {
        return round.getElementsAnnotatedWithAny(Set.copyOf(MisplacedAnnotations.CHECKED)).stream()
                .map(Compilation::typeAround);
    }

    @Override
    List<JavaFile> generate(Compilation compilation, TypeElement type, Diagnostics diagnostics) {
        MisplacedAnnotations.check(type, diagnostics);
        return List.of();
    }
}
