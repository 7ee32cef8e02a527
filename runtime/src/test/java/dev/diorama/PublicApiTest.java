package dev.diorama;

import static com.google.common.truth.Truth.assertWithMessage;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What games can call is a list in the repository, so that a change to it is deliberate and shows in a review. */
class PublicApiTest {
    private static final Path LIST = Path.of("public-api.txt");

    @Test
    void thePublicApiIsTheListedOne() throws IOException {
        List<String> api = new ClassFileImporter()
                        .withImportOption(
                                location -> !location.contains("test-classes") && !location.contains("module-info"))
                        .importPackages("dev.diorama")
                        .stream()
                        .filter(type -> !type.getPackageName().matches("dev\\.diorama\\.(internal|processor).*"))
                        .map(JavaClass::reflect)
                        .filter(PublicApiTest::isVisible)
                        .sorted(Comparator.comparing(Class::getName))
                        .flatMap(PublicApiTest::describe)
                        .toList();
        if (Boolean.getBoolean("diorama.updateApi")) {
            Files.writeString(LIST, String.join("\n", api) + "\n");
        }
        assertWithMessage("If the change is meant, run this test with -Ddiorama.updateApi and commit %s", LIST)
                .that(String.join("\n", api))
                .isEqualTo(String.join("\n", Files.readAllLines(LIST)));
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static Stream<String> describe(Class<?> type) {
        Stream<String> members = Stream.<Member[]>of(
                        type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                .filter(member -> !Set.of("equals", "hashCode", "toString").contains(member.getName()))
                .map(member -> "  " + plain(signatureOf(member).replace(type.getName() + ".", "")))
                .sorted();
        String supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .map(supertype -> plain(supertype.getTypeName()))
                .collect(Collectors.joining(", "));
        return Stream.concat(
                Stream.of((type.getName() + " (" + Modifier.toString(type.getModifiers()) + ") " + supertypes).strip()),
                members);
    }

    private static String signatureOf(Member member) {
        return member instanceof Method method
                ? method.toGenericString()
                : member instanceof Constructor<?> constructor
                        ? constructor.toGenericString()
                        : ((Field) member).toGenericString();
    }

    private static String plain(String signature) {
        return signature.replaceAll("\\b(?:[a-z]+\\.)+(?=[A-Z])", "").replaceFirst("^public ", "");
    }
}
