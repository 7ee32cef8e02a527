package dev.diorama.processor.read;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.diorama.annotations.Trait;
import dev.diorama.processor.model.TraitName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;

/** Names a user's types for the code generated beside {@code origin}, and checks that this code may use them. */
public final class TypeNames {
    /** Simple names that something in a generated class would hide: an inherited type, a constant or a variable. */
    private static final Pattern HIDDEN =
            Pattern.compile("Category|Storage|TYPE|FIELDS|HASH|SCHEMA(_\\d+)?|.*_(FORM|FIELDS|REFERENCE|PLAN)"
                    + "|row|in|out|value|index|world|loop|chunk|word|bits|end|self|key|generations|UncheckedCursor");

    private final Elements elements;
    private final TypeElement origin;
    private final Set<String> warnings = new TreeSet<>();

    TypeNames(Elements elements, TypeElement origin) {
        this.elements = elements;
        this.origin = origin;
        ModuleElement module = elements.getModuleOf(origin);
        if (module != null && !module.isUnnamed()) {
            // A generated class is public, whether or not the module exports the types that it names.
            warnings.add("exports");
        }
    }

    /** The package and simple name of a type, which the names of the classes generated for it extend. */
    public static ClassName baseName(TypeElement type) {
        ClassName name = ClassName.get(type);
        return ClassName.get(name.packageName(), name.simpleName());
    }

    /** The names of a record marked {@code @Trait}. */
    public static TraitName traitName(TypeElement type) {
        String saved =
                AnnotationUse.on(type, Trait.class).map(use -> use.text("name")).orElse("");
        return new TraitName(
                unhidden(type), saved.isEmpty() ? type.getSimpleName().toString() : saved, baseName(type));
    }

    static TypeElement topLevel(Element element) {
        Element outer = element.getEnclosingElement();
        return outer == null || outer.getKind() == ElementKind.PACKAGE ? (TypeElement) element : topLevel(outer);
    }

    static boolean is(TypeMirror type, String qualifiedName) {
        return type instanceof DeclaredType declared
                && ((TypeElement) declared.asElement()).getQualifiedName().contentEquals(qualifiedName);
    }

    /** The warnings that the types named so far would raise. */
    List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** The trait that an annotation's class literal names. */
    TraitName trait(TypeMirror type) throws InvalidCode {
        if (type instanceof DeclaredType declared
                && AnnotationUse.on(declared.asElement(), Trait.class).isPresent()) {
            of((TypeElement) declared.asElement());
            return traitName((TypeElement) declared.asElement());
        }
        throw new InvalidCode(
                Misuse.NOT_A_TRAIT, "names " + type + ", which is not a trait. Name a record that is marked @Trait.");
    }

    List<TraitName> traits(AnnotationUse annotation, String attribute) throws InvalidCode {
        List<TraitName> traits = new ArrayList<>();
        for (TypeMirror type : annotation.types(attribute)) {
            traits.add(trait(type));
        }
        return traits.stream().distinct().toList();
    }

    ClassName of(TypeElement type) throws InvalidCode {
        for (Element outer = type; outer instanceof TypeElement; outer = outer.getEnclosingElement()) {
            use(outer);
        }
        String outermost = topLevel(type).getQualifiedName().toString();
        if (!outermost.contains(".") && HIDDEN.matcher(outermost).matches()) {
            throw new InvalidCode(
                    Misuse.BAD_NAME,
                    "needs " + outermost
                            + ", a name that generated code uses too and can tell apart only by its package. Move it into a package.");
        }

        return unhidden(type);
    }

    /** Checks that generated code may use a type or member. */
    void use(Element element) throws InvalidCode {
        Set<Modifier> modifiers = element.getModifiers();
        boolean samePackage = elements.getPackageOf(element).equals(elements.getPackageOf(origin));
        if (modifiers.contains(Modifier.PRIVATE) || !(samePackage || modifiers.contains(Modifier.PUBLIC))) {
            throw new InvalidCode(
                    Misuse.INACCESSIBLE,
                    "needs " + element + ", which the code generated in its package cannot see. "
                            + (samePackage ? "Remove private from it." : "Make it public."));
        }
        allowDeprecated(element);
    }

    void allowGenericArrays() {
        warnings.addAll(List.of("rawtypes", "unchecked"));
    }

    void allowDeprecated(Element element) {
        if (elements.isDeprecated(element)) {
            warnings.addAll(List.of("deprecation", "removal"));
        }
    }

    TypeName of(TypeMirror type) throws InvalidCode {
        if (type.getKind() == TypeKind.ERROR) {
            throw new UnresolvedType(type, origin);
        } else if (type.getKind() == TypeKind.ARRAY) {
            return ArrayTypeName.of(of(((ArrayType) type).getComponentType()));
        } else if (type.getKind() == TypeKind.WILDCARD) {
            WildcardType wildcard = (WildcardType) type;
            if (wildcard.getSuperBound() != null) {
                return WildcardTypeName.supertypeOf(of(wildcard.getSuperBound()));
            }
            TypeMirror bound = wildcard.getExtendsBound();
            return WildcardTypeName.subtypeOf(bound == null ? ClassName.OBJECT : of(bound));
        } else if (type.getKind() == TypeKind.DECLARED) {
            return declared((DeclaredType) type);
        }
        return TypeName.get(type);
    }

    List<TypeName> ofAll(List<? extends TypeMirror> types) throws InvalidCode {
        List<TypeName> names = new ArrayList<>();
        for (TypeMirror type : types) {
            names.add(of(type));
        }
        return List.copyOf(names);
    }

    private TypeName declared(DeclaredType type) throws InvalidCode {
        TypeElement element = (TypeElement) type.asElement();
        ClassName raw = of(element);
        List<TypeName> arguments = ofAll(type.getTypeArguments());
        if (arguments.size() < element.getTypeParameters().size()) {
            warnings.addAll(List.of("rawtypes", "unchecked"));
        }
        if (!element.getModifiers().contains(Modifier.STATIC)
                && type.getEnclosingType().getKind() == TypeKind.DECLARED
                && of(type.getEnclosingType()) instanceof ParameterizedTypeName outer) {
            return outer.nestedClass(raw.simpleName(), arguments);
        }
        return arguments.isEmpty() ? raw : ParameterizedTypeName.get(raw, arguments.toArray(TypeName[]::new));
    }

    /** JavaPoet never qualifies a type of the file's own package, so a hidden one carries its package in its name. */
    private static ClassName unhidden(TypeElement type) {
        ClassName name = ClassName.get(type);
        List<String> names = name.simpleNames();
        if (name.packageName().isEmpty() || !HIDDEN.matcher(names.get(0)).matches()) {
            return name;
        }
        return ClassName.get(
                "",
                name.topLevelClassName().canonicalName(),
                names.subList(1, names.size()).toArray(String[]::new));
    }
}
