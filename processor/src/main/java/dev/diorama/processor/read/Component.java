package dev.diorama.processor.read;

import dev.diorama.annotations.FormerName;
import dev.diorama.annotations.SavedName;
import dev.diorama.annotations.SavedWith;
import dev.diorama.processor.model.MemberName;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * A record component, an enum constant or a case. Compilers differ in which of a component's elements has its annotations and
 * its line, so this holds all of them, the one with the line first.
 */
record Component(List<Element> elements) {
    static List<Component> of(TypeElement record) {
        List<Component> components = new ArrayList<>();
        for (Element component : record.getRecordComponents()) {
            String name = component.getSimpleName().toString();
            List<Element> elements = new ArrayList<>();
            ElementFilter.fieldsIn(record.getEnclosedElements()).stream()
                    .filter(field -> field.getSimpleName().contentEquals(name))
                    .forEach(elements::add);
            elements.add(component);
            ElementFilter.methodsIn(record.getEnclosedElements()).stream()
                    .filter(method -> method.getSimpleName().contentEquals(name)
                            && method.getParameters().isEmpty())
                    .forEach(elements::add);
            components.add(new Component(List.copyOf(elements)));
        }
        return components;
    }

    Element place() {
        return elements.get(0);
    }

    String name() {
        return place().getSimpleName().toString();
    }

    TypeMirror type() {
        return place() instanceof ExecutableElement accessor ? accessor.getReturnType() : place().asType();
    }

    Optional<AnnotationUse> annotation(Class<? extends Annotation> annotation) {
        return elements.stream()
                .flatMap(element -> AnnotationUse.on(element, annotation).stream())
                .findFirst();
    }

    boolean has(Class<? extends Annotation> annotation) {
        return annotation(annotation).isPresent();
    }

    /** Whether it, or what its collections hold, has any library's {@code @Nullable}. */
    boolean mayBeNull() {
        Stream<TypeMirror> types = Containers.levels(type(), level -> !has(SavedWith.class)).stream()
                .flatMap(level -> Stream.concat(Stream.of(level), Containers.keyOf(level).stream()));
        return Stream.<AnnotatedConstruct>concat(elements.stream(), types)
                .flatMap(annotated -> annotated.getAnnotationMirrors().stream())
                .anyMatch(mirror ->
                        mirror.getAnnotationType().asElement().getSimpleName().contentEquals("Nullable"));
    }

    MemberName memberName() {
        return new MemberName(
                name(),
                annotation(SavedName.class).map(use -> use.text("value")).orElse(name()),
                annotation(FormerName.class).map(use -> use.texts("value")).orElse(List.of()));
    }
}
