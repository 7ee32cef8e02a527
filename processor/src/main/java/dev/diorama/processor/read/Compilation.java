package dev.diorama.processor.read;

import com.palantir.javapoet.ClassName;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What a processor knows of the compiler's run so far. It holds names, since elements last for one round only. */
public final class Compilation {
    private final ProcessingEnvironment environment;
    private final Set<String> sources = new HashSet<>();
    private final Map<String, String> generatedFor = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    /** Starts with no round seen. */
    public Compilation(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    /** The element itself if it is a type, or else the nearest type that declares it. */
    public static TypeElement typeAround(Element element) {
        return element instanceof TypeElement type
                ? type
                : typeAround(Objects.requireNonNull(element.getEnclosingElement()));
    }

    /** Notes the types that a round brings. */
    public void enter(RoundEnvironment round) {
        ElementFilter.typesIn(round.getRootElements())
                .forEach(type -> sources.add(type.getQualifiedName().toString()));
    }

    /** The type of this qualified name, from source or from a class file. */
    public Optional<TypeElement> find(String name) {
        return Optional.ofNullable(elements().getTypeElement(name));
    }

    /** Whether the element is being compiled, so that an error on it has a line. */
    public boolean hasSource(Element element) {
        return sources.contains(TypeNames.topLevel(element).getQualifiedName().toString());
    }

    /** Reserves the names of the classes generated for {@code origin}; false, with an error, if one is in use. */
    public boolean reserve(TypeElement origin, List<ClassName> generated, Diagnostics diagnostics) {
        String owner = origin.getQualifiedName().toString();
        for (ClassName name : generated) {
            String wanted = name.canonicalName();
            if (!generatedFor.containsKey(wanted) && sources.contains(wanted)) {
                taken.add(wanted);
            }
            String earlier = generatedFor.computeIfAbsent(wanted, key -> owner);
            if (taken.contains(wanted) || !earlier.equals(owner)) {
                diagnostics.add(
                        origin,
                        Misuse.NAME_TAKEN,
                        origin.getSimpleName() + " needs the name " + wanted + " for a generated class, but "
                                + (earlier.equals(owner) ? "a class has it" : earlier + " needs it too")
                                + ". Rename one, or move it to another package.");
                return false;
            }
        }
        return true;
    }

    /** The types of a package, nested ones included, whether they come from source or from class files. */
    public List<TypeElement> typesIn(String packageName) {
        return elements().getAllPackageElements(packageName).stream()
                .flatMap(each -> withNested(each.getEnclosedElements()))
                .toList();
    }

    Elements elements() {
        return environment.getElementUtils();
    }

    Types types() {
        return environment.getTypeUtils();
    }

    private static Stream<TypeElement> withNested(Collection<? extends Element> elements) {
        return ElementFilter.typesIn(elements).stream()
                .flatMap(type -> Stream.concat(Stream.of(type), withNested(type.getEnclosedElements())));
    }
}
