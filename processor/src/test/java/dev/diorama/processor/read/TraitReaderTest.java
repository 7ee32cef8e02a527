package dev.diorama.processor.read;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.diorama.annotations.Trait;
import dev.diorama.processor.declared.TraitModel;
import dev.diorama.processor.model.EntityType;
import dev.diorama.processor.model.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

class TraitReaderTest {
    private final List<TraitModel> models = new ArrayList<>();

    /** Reads traits and generates nothing, since generated code needs the runtime. */
    @SupportedAnnotationTypes("dev.diorama.annotations.Trait")
    private final class Reading extends AbstractProcessor {
        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            Compilation compilation = new Compilation(processingEnv);
            compilation.enter(round);
            Diagnostics diagnostics = new Diagnostics();
            for (TypeElement type : ElementFilter.typesIn(round.getElementsAnnotatedWith(Trait.class))) {
                TraitReader.read(compilation, type, diagnostics).ifPresent(models::add);
            }
            diagnostics.report(processingEnv.getMessager());
            return false;
        }
    }

    @Test
    void aDefaultIsCompletedFromTheDefaultsWithin() {
        List<Field> fields = read("""
                record Size(@Default("1") int w, @Default("2") int h) {}
                record Box(@Default("{\\"w\\": 3}") Size size) {}
                @Trait record Crate(@Default("{\\"size\\": {\\"h\\": 4}}") Box box, @Default("[{}]") List<Box> more) {}
                """).fields();

        assertThat(fields.get(0).initial().toString()).isEqualTo("{\"size\":{\"w\":3,\"h\":4}}");
        assertThat(fields.get(1).initial().toString()).isEqualTo("[{\"size\":{\"w\":3,\"h\":2}}]");
    }

    @Test
    void anEnumsDefaultMayUseAnyOfItsNames() {
        List<Field> fields = read("""
                enum Align { END, @SavedName("flex-start") @FormerName("left") START }
                @Trait record Text(@Default("flex-start") Align a, @Default("left") Align b, @Default("START") Align c) {}
                """).fields();

        assertThat(fields.stream()
                        .map(field -> field.initial().asText())
                        .distinct()
                        .toList())
                .containsExactly("flex-start");
    }

    @Test
    void docsBecomePlainText() {
        TraitModel trait = read("""
                /**
                 * Holds {@code int[] {1}} for a@b.
                 *
                 * <p>See {@link #x}.
                 *
                 * @param x the first
                 *     of two
                 * @see String
                 * @param y the second
                 */
                @Trait record Pair(int x, int y, int z) {}
                """);

        assertThat(trait.doc()).isEqualTo("Holds int[] {1} for a@b. See x.");
        assertThat(trait.fields().stream().map(Field::doc).toList())
                .containsExactly("the first of two", "the second", "")
                .inOrder();
    }

    @Test
    void theIdGuardLeavesOtherNamesAndTypesAlone() {
        List<Field> fields = read("@Trait record Row(int id, int valid, String ownerId, boolean hasId, int numIds) {}")
                .fields();

        assertThat(fields.stream().anyMatch(field -> field.type().holds(EntityType.class)))
                .isFalse();
    }

    @Test
    void eachFaultyFieldGetsItsOwnError() {
        JavaFileObject source = source("@Trait record Follow(\nlong targetId,\nint fine,\nObject thing) {}");

        var result = Compiler.javac().withProcessors(new Reading()).compile(source);

        assertThat(result).hadErrorCount(2);
        assertThat(result).hadErrorContaining("[unmarked-id]").inFile(source).onLine(2);
        assertThat(result)
                .hadErrorContaining("[unsupported-type]")
                .inFile(source)
                .onLine(4);
    }

    private TraitModel read(String text) {
        assertThat(Compiler.javac().withProcessors(new Reading()).compile(source(text)))
                .succeeded();
        assertThat(models).hasSize(1);
        return models.get(0);
    }

    private static JavaFileObject source(String text) {
        return JavaFileObjects.forSourceString(
                "game.Source", "package game; import dev.diorama.annotations.*; import java.util.List; " + text);
    }
}
