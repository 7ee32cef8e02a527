package dev.diorama.processor.read;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Default;
import dev.diorama.annotations.Each;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Fallback;
import dev.diorama.annotations.FormerName;
import dev.diorama.annotations.NotEntityId;
import dev.diorama.annotations.Range;
import dev.diorama.annotations.Rgb;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.SavedName;
import dev.diorama.annotations.SavedWith;
import dev.diorama.annotations.Self;
import dev.diorama.annotations.Trait;
import dev.diorama.annotations.WorldOwned;
import java.lang.annotation.Annotation;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;

/** Finds annotations that stand where they would do nothing, which their {@code @Target} cannot rule out. */
public final class MisplacedAnnotations {
    /** The annotations that can be misplaced. */
    public static final List<Class<? extends Annotation>> CHECKED = List.of(
            AssetRef.class,
            Default.class,
            EntityId.class,
            Fallback.class,
            FormerName.class,
            NotEntityId.class,
            Range.class,
            Rgb.class,
            RuntimeOnly.class,
            SavedName.class,
            SavedWith.class,
            Self.class,
            WorldOwned.class);

    private MisplacedAnnotations() {}

    /** Checks a type and its own fields and methods. */
    public static void check(TypeElement type, Diagnostics diagnostics) {
        boolean isCase = type.getKind() == ElementKind.RECORD
                && type.getInterfaces().stream()
                        .anyMatch(parent -> parent instanceof DeclaredType declared
                                && declared.asElement().getModifiers().contains(Modifier.SEALED));
        for (Class<? extends Annotation> annotation : List.of(FormerName.class, SavedName.class, Fallback.class)) {
            boolean isTraitName = annotation == FormerName.class
                    && AnnotationUse.on(type, Trait.class).isPresent();
            if (AnnotationUse.on(type, annotation).isPresent() && !isCase && !isTraitName) {
                diagnostics.add(
                        type,
                        Misuse.BAD_ANNOTATION,
                        type.getSimpleName() + " is no " + (annotation == FormerName.class ? "trait or " : "")
                                + "case of a sealed interface, so its @" + annotation.getSimpleName()
                                + " does nothing. Remove it.");
            }
        }
        List<Element> components = Component.of(type).stream()
                .flatMap(component -> component.elements().stream())
                .toList();
        for (Element member : type.getEnclosedElements()) {
            if (!components.contains(member) && !(member instanceof TypeElement)) {
                checkMember(member, diagnostics);
            }
        }
    }

    private static void checkMember(Element member, Diagnostics diagnostics) {
        for (Class<? extends Annotation> annotation : CHECKED) {
            boolean names =
                    annotation == SavedName.class || annotation == FormerName.class || annotation == Fallback.class;
            if (AnnotationUse.on(member, annotation).isPresent()
                    && !(names && member.getKind() == ElementKind.ENUM_CONSTANT)) {
                diagnostics.add(
                        member,
                        Misuse.BAD_ANNOTATION,
                        "@" + annotation.getSimpleName() + " does nothing on " + member.getSimpleName()
                                + ". Put it on a record's component, or remove it.");
            }
        }
        if (member instanceof ExecutableElement method
                && AnnotationUse.on(method, Each.class).isEmpty()
                && method.getParameters().stream()
                        .anyMatch(parameter ->
                                AnnotationUse.on(parameter, Self.class).isPresent())) {
            diagnostics.add(
                    member,
                    Misuse.BAD_ANNOTATION,
                    "@Self does nothing in " + member.getSimpleName() + ". Mark the method @Each, or remove @Self.");
        }
    }
}
