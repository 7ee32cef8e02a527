package dev.diorama;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds for the runtime and for the code that the processor generates into it. */
class ArchitectureTest {
    private static final List<String> LAYERS =
            List.of("problem", "trait", "world", "core", "hierarchy", "asset", "format", "serialize", "scene");

    private static final JavaClasses RUNTIME = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(packages(LAYERS));

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "dev.diorama." + layer).toArray(String[]::new);
    }

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            for (String later : packages(LAYERS.subList(layer + 1, LAYERS.size()))) {
                noClasses()
                        .that()
                        .resideInAPackage("dev.diorama." + LAYERS.get(layer) + "..")
                        .should()
                        .dependOnClassesThat()
                        .resideInAPackage(later + "..")
                        .check(RUNTIME);
            }
        }
    }

    @Test
    void nothingReflectsOrLooksUpServices() {
        Set<String> harmless = Set.of("getName", "getClassLoader", "cast", "desiredAssertionStatus");
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.lang.reflect..", "java.lang.invoke..", "sun..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java.util.ServiceLoader|.*FieldUpdater|.*\\.(ObjectMapper|JsonMapper|ObjectReader|ObjectWriter)")
                .orShould()
                .callMethodWhere(DescribedPredicate.<JavaMethodCall>describe(
                        "it inspects a class",
                        call -> call.getTargetOwner().isEquivalentTo(Class.class)
                                && !harmless.contains(call.getName())))
                .check(RUNTIME);
    }

    @Test
    void noStaticStateCanChange() {
        fields().that().areStatic().should().beFinal().check(RUNTIME);
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .notHaveRawType(
                        DescribedPredicate.<JavaClass>describe(
                                "a container that is made to be changed",
                                type -> type.getName()
                                        .matches(
                                                "java\\.util\\.concurrent\\..*|java\\.lang\\.(ThreadLocal|StringBuilder)|java\\.util\\.(\\w*(Hash|Tree|Array|Linked)\\w+|BitSet|Random)")))
                .check(RUNTIME);
    }
}
