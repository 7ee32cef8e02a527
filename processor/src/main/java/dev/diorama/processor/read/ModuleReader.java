package dev.diorama.processor.read;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.diorama.annotations.TraitModule;
import dev.diorama.annotations.TraitSchema;
import dev.diorama.processor.declared.ModuleModel;
import dev.diorama.processor.model.TraitName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;

/** Shares the traits of one build out among its modules, and reads their schemas back from their tokens. */
public record ModuleReader(Compilation compilation, List<TypeElement> modules, List<TypeElement> traits) {
    private static final JsonMapper JSON = new JsonMapper();

    /** Whether the type is marked {@code @TraitModule}. */
    public static boolean isModule(TypeElement type) {
        return AnnotationUse.on(type, TraitModule.class).isPresent();
    }

    /** The record that a generated token stands for. */
    public static Optional<TypeElement> traitOf(TypeElement token) {
        if (!TypeNames.is(token.getSuperclass(), "dev.diorama.spi.TraitType")) {
            return Optional.empty();
        }
        return ((DeclaredType) token.getSuperclass())
                .getTypeArguments().stream()
                        .filter(argument -> argument.getKind() == TypeKind.DECLARED)
                        .map(argument -> (TypeElement) ((DeclaredType) argument).asElement())
                        .findFirst();
    }

    /** The module with the traits to which no other module is nearer; empty if its index cannot be generated. */
    public Optional<ModuleModel> read(TypeElement module, Diagnostics diagnostics) {
        List<TypeElement> own = traits.stream()
                .filter(trait -> modules.stream().allMatch(other -> nearness(other, trait) <= nearness(module, trait)))
                // Those being compiled come last, so that a clash is reported on one that has a line.
                .sorted(Comparator.comparing(this::isBeingCompiled))
                .toList();
        checkNames(Stream.concat(builtIn(), own.stream()).distinct().toList(), diagnostics);
        for (TypeElement other : modules.subList(0, modules.indexOf(module))) {
            if (other.getSimpleName().contentEquals(module.getSimpleName())) {
                diagnostics.add(
                        compilation.hasSource(module) ? module : other,
                        Misuse.DUPLICATE_NAME,
                        "The modules " + other + " and " + module + " would both export " + module.getSimpleName()
                                + ".schema.json. Rename one.");
            }
        }
        ModuleModel model = new ModuleModel(
                TypeNames.baseName(module),
                own.stream()
                        .map(TypeNames::traitName)
                        .sorted(Comparator.comparing(TraitName::saved))
                        .toList(),
                new TypeNames(compilation.elements(), module).warnings());
        for (TypeElement trait : own) {
            if (TypeNames.baseName(trait).packageName().isEmpty()
                    && !model.baseName().packageName().isEmpty()) {
                diagnostics.add(
                        trait,
                        Misuse.INACCESSIBLE,
                        trait + " is in no package, so the module " + module
                                + " cannot name it. Move it into a package.");
            }
        }
        return compilation.reserve(module, List.of(model.index()), diagnostics) ? Optional.of(model) : Optional.empty();
    }

    /** The schemas that the tokens of a module, and those of the built-in traits, carry. */
    public ModuleModel.Schemas schemas(ModuleModel module) {
        List<TraitName> builtIn = builtIn().map(TypeNames::traitName).toList();
        return new ModuleModel.Schemas(schemas(module.traits()), schemas(builtIn));
    }

    private Stream<TypeElement> builtIn() {
        return compilation.typesIn("dev.diorama.core").stream().filter(type -> TraitReader.isTrait(compilation, type));
    }

    private boolean isBeingCompiled(TypeElement trait) {
        return compilation
                .find(TypeNames.traitName(trait).token().canonicalName())
                .filter(compilation::hasSource)
                .isPresent();
    }

    private SortedMap<String, JsonNode> schemas(List<TraitName> names) {
        SortedMap<String, JsonNode> schemas = new TreeMap<>();
        for (TraitName name : names) {
            compilation.find(name.token().canonicalName()).stream()
                    .flatMap(token -> token.getEnclosedElements().stream())
                    .flatMap(member -> AnnotationUse.on(member, TraitSchema.class).stream())
                    .forEach(use -> schemas.put(name.saved(), parse(String.join("", use.texts("value")))));
        }
        return schemas;
    }

    private static JsonNode parse(String schema) {
        try {
            return JSON.readTree(schema);
        } catch (JacksonException e) {
            throw new IllegalStateException("A generated token carries a damaged schema. Clean and build again.", e);
        }
    }

    private static void checkNames(List<TypeElement> traits, Diagnostics diagnostics) {
        Map<String, TypeElement> owners = new HashMap<>();
        for (TypeElement trait : traits) {
            List<String> names = new ArrayList<>(TraitReader.formerNames(trait));
            names.add(TypeNames.traitName(trait).saved());
            for (String name : names) {
                TypeElement owner = owners.putIfAbsent(name, trait);
                if (owner != null && !owner.equals(trait)) {
                    diagnostics.add(
                            trait,
                            Misuse.DUPLICATE_NAME,
                            trait + " goes by \"" + name + "\" in files, as " + owner
                                    + " already does. Change a @Trait(name = ...) or @FormerName.");
                }
            }
        }
    }

    /** Grows with the package segments in common; among equals, a package that encloses the trait's is nearer. */
    private static int nearness(TypeElement module, TypeElement trait) {
        String[] outer = segments(module);
        String[] inner = segments(trait);
        int mismatch = Arrays.mismatch(outer, inner);
        int shared = mismatch < 0 ? outer.length : mismatch;
        return 2 * shared + (shared == outer.length ? 1 : 0);
    }

    private static String[] segments(TypeElement type) {
        String name = TypeNames.baseName(type).packageName();
        return name.isEmpty() ? new String[0] : name.split("\\.", -1);
    }
}
