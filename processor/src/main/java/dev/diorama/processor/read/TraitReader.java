package dev.diorama.processor.read;

import dev.diorama.annotations.FormerName;
import dev.diorama.annotations.Trait;
import dev.diorama.processor.declared.TraitModel;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.TraitName;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** Reads and checks a type marked {@code @Trait}. */
public final class TraitReader {
    private TraitReader() {}

    /** The trait, as far as it can be made out despite any errors; empty if no code can be generated for it. */
    public static Optional<TraitModel> read(Compilation compilation, TypeElement type, Diagnostics diagnostics) {
        TypeNames names = new TypeNames(compilation.elements(), type);
        try {
            checkShape(type, names);
        } catch (InvalidCode invalid) {
            diagnostics.add(type, type.getSimpleName(), invalid);
            return Optional.empty();
        }
        AnnotationUse annotation = AnnotationUse.on(type, Trait.class).orElseThrow();
        TraitName name = TypeNames.traitName(type);
        List<String> formerNames = formerNames(type);
        List<TraitName> requires = List.of();
        try {
            requires = names.traits(annotation, "requires");
            checkRequires(type, annotation);
            if (name.saved().isBlank() || formerNames.stream().anyMatch(String::isBlank)) {
                throw new InvalidCode(
                        Misuse.BAD_NAME, "has an empty saved or former name. Give the name that files use.");
            }
        } catch (InvalidCode invalid) {
            diagnostics.add(type, type.getSimpleName(), invalid);
        }
        List<Field> fields = new RecordReader(compilation, type, names, diagnostics).fields(type, type);
        if (!compilation.reserve(
                type,
                fields.isEmpty() ? List.of(name.token()) : List.of(name.token(), name.view(), name.ref()),
                diagnostics)) {
            return Optional.empty();
        }
        String doc = Docs.parse(compilation.elements().getDocComment(type)).description();
        return Optional.of(new TraitModel(
                name, formerNames, annotation.flag("singleton"), requires, fields, doc, names.warnings()));
    }

    /** Whether the type is marked {@code @Trait} and has a shape that code is generated for. */
    public static boolean isTrait(Compilation compilation, TypeElement type) {
        if (AnnotationUse.on(type, Trait.class).isEmpty()) {
            return false;
        }
        try {
            checkShape(type, new TypeNames(compilation.elements(), type));
            return true;
        } catch (InvalidCode invalid) {
            return false;
        }
    }

    static List<String> formerNames(TypeElement type) {
        return AnnotationUse.on(type, FormerName.class).map(use -> use.texts("value")).orElse(List.of()).stream()
                .distinct()
                .toList();
    }

    private static void checkShape(TypeElement type, TypeNames names) throws InvalidCode {
        if (type.getKind() != ElementKind.RECORD) {
            throw new InvalidCode(
                    Misuse.NOT_A_RECORD,
                    "is marked @Trait but is no record. Declare it as record " + type.getSimpleName() + "(...) {}.");
        }
        if (!type.getTypeParameters().isEmpty()) {
            throw new InvalidCode(
                    Misuse.GENERIC_TRAIT, "has type parameters, but each field needs one known type. Remove them.");
        }
        names.of(type);
    }

    private static void checkRequires(TypeElement type, AnnotationUse annotation) throws InvalidCode {
        for (TypeMirror required : annotation.types("requires")) {
            TypeElement other = (TypeElement) ((DeclaredType) required).asElement();
            if (other.equals(type)) {
                throw new InvalidCode(Misuse.BAD_REQUIRES, "requires itself. Remove it from requires.");
            }
            if (!annotation.flag("singleton")
                    && AnnotationUse.on(other, Trait.class).orElseThrow().flag("singleton")) {
                throw new InvalidCode(
                        Misuse.BAD_REQUIRES,
                        "requires the singleton " + other.getSimpleName() + ", which only one entity can have. Remove"
                                + " it from requires, and read it from the world.");
            }
        }
    }
}
