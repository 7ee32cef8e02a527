package dev.diorama.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.processor.declared.LoopModel;
import dev.diorama.processor.declared.LoopModel.Parameter;
import dev.diorama.processor.declared.LoopModel.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Reads and checks the {@code @Each} methods of one class. */
public final class LoopReader {
    private final Compilation compilation;
    private final Types types;
    private final TypeElement owner;
    private final TypeNames names;
    private final Diagnostics diagnostics;
    private final Set<List<String>> signatures = new HashSet<>();

    private LoopReader(Compilation compilation, TypeElement owner, Diagnostics diagnostics) {
        this.compilation = compilation;
        this.types = compilation.types();
        this.owner = owner;
        this.names = new TypeNames(compilation.elements(), owner);
        this.diagnostics = diagnostics;
    }

    /** The loops, as far as they can be made out despite any errors; empty if no class can be generated. */
    public static Optional<LoopModel.Group> read(Compilation compilation, TypeElement owner, Diagnostics diagnostics) {
        return new LoopReader(compilation, owner, diagnostics).group();
    }

    private Optional<LoopModel.Group> group() {
        ClassName name;
        try {
            name = names.of(owner);
        } catch (InvalidCode invalid) {
            diagnostics.add(owner, owner.getSimpleName(), invalid);
            return Optional.empty();
        }
        List<LoopModel> loops = new ArrayList<>();
        for (ExecutableElement method : ElementFilter.methodsIn(owner.getEnclosedElements())) {
            Optional<AnnotationUse> each = AnnotationUse.on(method, Each.class);
            try {
                if (each.isPresent()) {
                    loops.add(loop(method, each.get()));
                }
            } catch (InvalidCode invalid) {
                report(method, invalid);
            }
        }
        boolean isPublic = Stream.<Element>iterate(owner, TypeElement.class::isInstance, Element::getEnclosingElement)
                .allMatch(type -> type.getModifiers().contains(Modifier.PUBLIC));
        LoopModel.Group group =
                new LoopModel.Group(name, TypeNames.baseName(owner), isPublic, List.copyOf(loops), names.warnings());
        return compilation.reserve(owner, List.of(group.generated()), diagnostics)
                ? Optional.of(group)
                : Optional.empty();
    }

    /** Throws if the loop cannot even be declared. Other errors give one that is declared but does not run. */
    private LoopModel loop(ExecutableElement method, AnnotationUse each) throws InvalidCode {
        List<Parameter> parameters = parameters(method, each);
        List<TypeName> thrown = names.ofAll(method.getThrownTypes());
        List<Map.Entry<String, List<ClassName>>> filter = List.of();
        boolean runs = false;
        try {
            checkMethod(method, each);
            LoopRules rules = new LoopRules(each, names, parameters);
            rules.checkParameters();
            filter = rules.filter();
            runs = true;
        } catch (InvalidCode invalid) {
            report(method, invalid);
        }
        return new LoopModel(
                method.getSimpleName().toString(),
                method.getModifiers().contains(Modifier.PUBLIC),
                typeVariables(method),
                parameters,
                method.isVarArgs()
                        && isReifiable(method.getParameters()
                                .get(method.getParameters().size() - 1)
                                .asType()),
                thrown,
                filter,
                each.flag("includeInactive"),
                each.flag("parallel"),
                runs);
    }

    private void checkMethod(ExecutableElement method, AnnotationUse each) throws InvalidCode {
        names.use(method);
        if (method.getReturnType().getKind() != TypeKind.VOID) {
            throw LoopRules.signature("returns a value, which its loop would drop. Declare it void.");
        }
        for (TypeMirror thrown : method.getThrownTypes()) {
            if (each.flag("parallel")
                    && !extendsType(thrown, RuntimeException.class)
                    && !extendsType(thrown, Error.class)) {
                throw LoopRules.signature(
                        "is parallel, and " + thrown + " cannot cross threads. Catch it in the method.");
            }
        }
    }

    private List<Parameter> parameters(ExecutableElement method, AnnotationUse each) throws InvalidCode {
        List<Parameter> parameters = new ArrayList<>();
        List<String> signature = new ArrayList<>(List.of(method.getSimpleName().toString()));
        if (!method.getModifiers().contains(Modifier.STATIC)) {
            TypeName type = names.of(owner.asType());
            parameters.add(new Parameter(owner.getSimpleName().toString(), type, Role.INSTANCE, type, false));
            signature.add(erased(owner.asType()));
        }
        for (VariableElement element : method.getParameters()) {
            Parameter parameter = parameter(element, each);
            parameters.add(parameter);
            if (parameter.isPassedIn()) {
                signature.add(erased(element.asType()));
            }
        }
        if (!signatures.add(signature)) {
            throw new InvalidCode(
                    Misuse.DUPLICATE_NAME, "would give the same loop method as another of its name. Rename one.");
        }
        return List.copyOf(parameters);
    }

    private Parameter parameter(VariableElement element, AnnotationUse each) throws InvalidCode {
        String name = element.getSimpleName().toString();
        TypeMirror mirror = element.asType();
        if (mirror.toString().endsWith("NonExistentClass")) {
            throw LoopRules.signature("has the parameter " + name + ", whose generated type kapt has hidden. Add"
                    + " kapt { correctErrorTypes = true } to the Gradle build.");
        }
        TypeName type = names.of(mirror);
        Role role = Role.CALLERS_OWN;
        if (AnnotationUse.on(element, Self.class).isPresent()) {
            role = Role.SELF;
        } else if (TypeNames.is(mirror, "dev.diorama.world.World")) {
            role = Role.WORLD;
        } else if (TypeNames.is(mirror, "dev.diorama.hierarchy.WorldPose")) {
            role = Role.POSE;
        } else if (mirror instanceof DeclaredType declared && declared.asElement() instanceof TypeElement cursor) {
            Optional<TypeMirror> viewed = viewedBy(mirror);
            Optional<TypeMirror> trait = viewed.or(() -> viewedBy(cursor.getSuperclass())
                    .filter(record -> TypeNames.traitName((TypeElement) types.asElement(record))
                            .ref()
                            .equals(ClassName.get(cursor))));
            if (trait.isPresent()) {
                boolean optional =
                        each.types("optional").stream().anyMatch(other -> types.isSameType(other, trait.get()));
                return new Parameter(
                        name, type, viewed.isPresent() ? Role.VIEW : Role.REF, names.of(trait.get()), optional);
            }
        }
        return new Parameter(name, type, role, type, false);
    }

    /** The trait behind a generated view, from the type of its columns. */
    private Optional<TypeMirror> viewedBy(TypeMirror type) {
        if (!(type instanceof DeclaredType declared
                && declared.asElement() instanceof TypeElement view
                && TypeNames.is(view.getSuperclass(), "dev.diorama.spi.Cursor"))) {
            return Optional.empty();
        }
        return ElementFilter.fieldsIn(view.getEnclosedElements()).stream()
                .filter(field -> field.asType().getKind() == TypeKind.DECLARED)
                .map(field -> ((TypeElement) types.asElement(field.asType())).getSuperclass())
                .filter(columns -> TypeNames.is(columns, "dev.diorama.spi.Columns"))
                .<TypeMirror>flatMap(columns -> ((DeclaredType) columns).getTypeArguments().stream())
                .findFirst();
    }

    /** The type parameters in scope in the method, outermost first. */
    private List<TypeVariableName> typeVariables(Parameterizable scope) throws InvalidCode {
        List<TypeVariableName> variables = new ArrayList<>();
        if (!scope.getModifiers().contains(Modifier.STATIC)
                && scope.getEnclosingElement() instanceof TypeElement outer) {
            variables.addAll(typeVariables(outer));
        }
        for (TypeParameterElement parameter : scope.getTypeParameters()) {
            String name = parameter.getSimpleName().toString();
            if (variables.stream().anyMatch(variable -> variable.name().equals(name))) {
                throw LoopRules.signature("has two type parameters named " + name + " in scope. Rename one.");
            }
            List<TypeName> bounds = names.ofAll(parameter.getBounds());
            variables.add(TypeVariableName.get(name, bounds.toArray(TypeName[]::new)));
        }
        return variables;
    }

    private boolean isReifiable(TypeMirror type) {
        return types.isSameType(type, types.erasure(type));
    }

    private boolean extendsType(TypeMirror type, Class<?> parent) {
        return types.isSubtype(
                type, compilation.find(parent.getName()).orElseThrow().asType());
    }

    private String erased(TypeMirror type) {
        return TypeName.get(types.erasure(type)).toString();
    }

    private void report(ExecutableElement method, InvalidCode invalid) {
        diagnostics.add(method, owner.getSimpleName() + "." + method.getSimpleName(), invalid);
    }
}
