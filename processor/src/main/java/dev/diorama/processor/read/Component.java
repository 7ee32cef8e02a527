package dev.diorama.processor.read;

import dev.diorama.annotations.FormerName;
import dev.diorama.annotations.SavedName;
import dev.diorama.processor.model.Spelling;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * A record component or an enum constant. Compilers differ in which of a component's elements has its annotations and
 * its line, so this holds all of them, the one with the line first.
 */
record Component(List<Element> faces) {
    static List<Component> of(TypeElement record) {
        List<Component> components = new ArrayList<>();
        for (Element component : record.getRecordComponents()) {
            String name = component.getSimpleName().toString();
            List<Element> faces = new ArrayList<>();
            ElementFilter.fieldsIn(record.getEnclosedElements()).stream()
                    .filter(field -> field.getSimpleName().contentEquals(name))
                    .forEach(faces::add);
            faces.add(component);
            ElementFilter.methodsIn(record.getEnclosedElements()).stream()
                    .filter(method -> method.getSimpleName().contentEquals(name)
                            && method.getParameters().isEmpty())
                    .forEach(faces::add);
            components.add(new Component(List.copyOf(faces)));
        }
        return components;
    }

    Element place() {
        return faces.get(0);
    }

    String name() {
        return place().getSimpleName().toString();
    }

    TypeMirror type() {
        return place() instanceof ExecutableElement accessor ? accessor.getReturnType() : place().asType();
    }

    Optional<Mark> mark(Class<? extends Annotation> annotation) {
        return faces.stream()
                .flatMap(face -> Mark.on(face, annotation).stream())
                .findFirst();
    }

    boolean has(Class<? extends Annotation> annotation) {
        return mark(annotation).isPresent();
    }

    Spelling spelling() {
        return new Spelling(
                name(),
                mark(SavedName.class).map(mark -> mark.text("value")).orElse(name()),
                mark(FormerName.class).map(mark -> mark.texts("value")).orElse(List.of()));
    }
}
