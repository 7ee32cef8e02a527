package dev.diorama.processor.read;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Reads a {@code @SavedWith}. */
record Codecs(Types types, TypeNames names) {
    /** A codec, for a whole field or for the items of its collections. */
    record Found(Types types, ClassName name, TypeMirror saved) {
        boolean saves(TypeMirror type) {
            return types.isSameType(type, saved);
        }

        InvalidCode mismatch(TypeMirror type) {
            return new InvalidCode(
                    Misuse.BAD_CODEC,
                    "holds " + type + ", but " + name + " saves " + saved + ". Make the two types the same.");
        }
    }

    Found read(TypeMirror field, AnnotationUse savedWith) throws InvalidCode {
        TypeMirror codec = savedWith.types("value").get(0);
        TypeMirror saves = savedType(codec, savedWith)
                .orElseThrow(() -> new InvalidCode(
                        Misuse.BAD_CODEC,
                        "names " + codec + ", which is no codec. Make it implement FieldCodec<" + field + ">."));
        TypeElement element = (TypeElement) types.asElement(codec);
        boolean inner = element.getNestingKind().isNested()
                && element.getKind() == ElementKind.CLASS
                && !element.getModifiers().contains(Modifier.STATIC);
        Optional<ExecutableElement> constructor = ElementFilter.constructorsIn(element.getEnclosedElements()).stream()
                .filter(each ->
                        each.getParameters().isEmpty() && each.getThrownTypes().isEmpty())
                .findFirst();
        if (constructor.isEmpty()
                || inner
                || element.getModifiers().contains(Modifier.ABSTRACT)
                || !element.getTypeParameters().isEmpty()) {
            throw new InvalidCode(
                    Misuse.BAD_CODEC,
                    "names " + codec + ", which generated code cannot create. Make it a concrete top-level or static"
                            + " class with no type parameters, whose constructor takes and throws nothing.");
        }
        names.use(constructor.get());
        return new Found(types, names.of(element), saves);
    }

    private Optional<TypeMirror> savedType(TypeMirror type, AnnotationUse savedWith) {
        if (type.getKind() == TypeKind.ERROR) {
            throw new UnresolvedType(type, savedWith.owner());
        } else if (type.getKind() != TypeKind.DECLARED) {
            return Optional.empty();
        } else if (TypeNames.is(type, "dev.diorama.trait.FieldCodec")) {
            List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
            return arguments.isEmpty() ? Optional.empty() : Optional.of(arguments.get(0));
        }
        return types.directSupertypes(type).stream()
                .flatMap(parent -> savedType(parent, savedWith).stream())
                .findFirst();
    }
}
