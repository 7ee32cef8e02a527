package dev.diorama;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds for the runtime and for the code that the processor generates into it. */
class ArchitectureTest {
    /** Packages on one line may use each other, and those on the lines above. */
    private static final List<List<String>> LAYERS = Stream.of(
                    "problem internal profile",
                    "trait spi spi.form",
                    "internal.storage internal.storage.identity internal.storage.events internal.storage.relations"
                            + " internal.storage.sets internal.storage.attached internal.storage.rollback internal.query spi.loop world core",
                    "hierarchy",
                    "internal.files",
                    "asset",
                    "internal.json internal.workers",
                    "internal.format",
                    "internal.steps",
                    "importing internal.imported",
                    "internal.read internal.write internal.prefab internal.preserved internal.snapshot internal.cooked",
                    "internal.scenes internal.loading internal.saving internal.updates scene")
            .map(line -> Stream.of(line.split(" "))
                    .map(name -> "dev.diorama." + name)
                    .toList())
            .toList();

    private static final JavaClasses RUNTIME = new ClassFileImporter()
            .withImportOption(location -> !location.contains("module-info"))
            .importPath("target/classes");

    private static String[] packages(List<List<String>> layers) {
        return layers.stream().flatMap(List::stream).toArray(String[]::new);
    }

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        classes().should().resideInAnyPackage(packages(LAYERS)).check(RUNTIME);
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(0, layer)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(layer, LAYERS.size())))
                    .check(RUNTIME);
        }
    }

    @Test
    void noTopLevelNameIsUsedTwice() {
        assertThat(RUNTIME.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info"))
                        .toList())
                .containsNoDuplicates();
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
