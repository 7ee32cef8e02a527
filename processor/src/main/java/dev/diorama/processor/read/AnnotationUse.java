package dev.diorama.processor.read;

import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** One use of an annotation. It is read through mirrors, since its values may name types that do not exist yet. */
record AnnotationUse(Element owner, AnnotationMirror mirror) {
    static Optional<AnnotationUse> on(Element element, Class<? extends Annotation> annotation) {
        return element.getAnnotationMirrors().stream()
                .filter(mirror -> ((TypeElement) mirror.getAnnotationType().asElement())
                        .getQualifiedName()
                        .contentEquals(annotation.getName()))
                .findFirst()
                .map(mirror -> new AnnotationUse(element, mirror));
    }

    String text(String name) {
        return as(String.class, value(name));
    }

    boolean flag(String name) {
        return as(Boolean.class, value(name));
    }

    double number(String name) {
        return as(Number.class, value(name)).doubleValue();
    }

    String constant(String name) {
        return as(VariableElement.class, value(name)).getSimpleName().toString();
    }

    List<String> texts(String name) {
        return items(name).map(item -> as(String.class, item)).toList();
    }

    List<TypeMirror> types(String name) {
        List<TypeMirror> types =
                items(name).map(item -> as(TypeMirror.class, item)).toList();
        for (TypeMirror type : types) {
            if (type.getKind() == TypeKind.ERROR) {
                throw new UnresolvedType(type, owner);
            }
        }
        return types;
    }

    private Stream<AnnotationValue> items(String name) {
        AnnotationValue value = value(name);
        return value.getValue() instanceof List<?> list
                ? list.stream().map(AnnotationValue.class::cast)
                : Stream.of(value);
    }

    private AnnotationValue value(String name) {
        for (var entry : mirror.getElementValues().entrySet()) {
            if (entry.getKey().getSimpleName().contentEquals(name)) {
                return entry.getValue();
            }
        }
        return ElementFilter.methodsIn(mirror.getAnnotationType().asElement().getEnclosedElements()).stream()
                .filter(method -> method.getSimpleName().contentEquals(name) && method.getDefaultValue() != null)
                .map(ExecutableElement::getDefaultValue)
                .findFirst()
                .orElseThrow(() -> new UnresolvedType("an annotation's " + name, owner));
    }

    private <V> V as(Class<V> kind, AnnotationValue given) {
        Object value = given.getValue();
        // For a value that it cannot resolve, javac gives this text, and prints it without a string's quotes.
        if (!kind.isInstance(value)
                || ("<error>".equals(value) && given.toString().equals(value))) {
            throw new UnresolvedType("a value in " + mirror.getAnnotationType(), owner);
        }
        return kind.cast(value);
    }
}
