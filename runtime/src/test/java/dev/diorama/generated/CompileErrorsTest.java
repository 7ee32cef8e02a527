package dev.diorama.generated;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.processor.read.Misuse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CompileErrorsTest {
    /** Uses generated classes, whose absence would bury the one real error. */
    private static final String GAME = """
            @TraitModule interface Game {}
            @Trait record Speed(float x) {}
            @Trait record Mark() {}
            class Play {
                TraitSet traits = GameTraits.ALL;
                @Each static void move(SpeedRef speed) {}
                void frame(World world) { PlayLoops.move(world); }
            }
            class Bytes implements FieldCodec<byte[]> {
                public byte[] initial() { return new byte[0]; }
                public byte[] read(ValueReader in) { return in.readBytes(initial()); }
                public void write(byte[] value, ValueWriter out) { out.writeBytes(value); }
                public byte[] copy(byte[] value) { return value.clone(); }
            }
            """;

    @TempDir
    Path folder;

    /** Each is a tag and a source, in which the line to blame stands between the two bars. */
    static Stream<String> misuses() {
        return """
                not-a-record: |@Trait class T {}|
                generic-trait: |@Trait record T<V>(V v) {}|
                inaccessible: class Outer {|@Trait private record T(int x) {}|}
                inaccessible: class Outer { private enum E {A} @Trait record T(|E e|) {} }
                unsupported-type: @Trait record T(int x,|Map<Float, String> map|) {} class U { TView view; }
                unsupported-type: @Trait record T(|Integer[] array|) {}
                unsupported-type: @Trait record T(|Optional<Optional<String>> name|) {}
                unsupported-type: @Trait record T(|HashMap<String, String> names|) {}
                unsupported-type: sealed interface S {} final class C implements S {} @Trait record T(|S s|) {}
                recursive-record: sealed interface S {} record Both(|List<S> parts|) implements S {} @Trait record T(S s) {}
                duplicate-name: sealed interface S {} record A(int type) implements S {} @Trait record T(|S s|) {}
                duplicate-name: |@Trait record Transform() {}|
                unmarked-id: @Trait record T(|Set<Long> memberIds|) {}
                unmarked-id: @Trait record T(|Optional<Long> ownerId|) {}
                unmarked-id: @Trait record T(|long[] memberIds|) {}
                unmarked-id: sealed interface S {} record A(|long preyId|) implements S {} @Trait record T(Map<String, S> s) {}
                bad-entity-id: @Trait record T(|@EntityId Map<Long, Long> debts|) {}
                bad-annotation: @Trait record T(|@org.jspecify.annotations.Nullable String name|) {}
                bad-annotation: enum E {@Fallback A,|@Fallback B|} @Trait record T(E e) {}
                bad-default: @Trait record T(|@Default("[1, 1]") Set<Integer> counts|) {}
                unsupported-type: @Trait record T(|Integer boxed|) {}
                unsupported-type: @Trait record T(|List<? extends String> names|) {}
                unsupported-type: @Trait record T(|@SuppressWarnings("rawtypes") List names|) {}
                unsupported-type: enum E {} @Trait record T(|E e|) {}
                unsupported-type: record N(|Object o|) {} @Trait record T(N a, @Default("[{\\"o\\": 1}]") List<N> b) {} @Trait record U(N n) {}
                recursive-record: @Trait record T(|List<T> children|) {}
                recursive-record: record A(B b) {} record B(|A a|) {} @Trait record T(A a) {}
                bad-default: @Trait record T(|@Default("fast") float speed|) {}
                bad-default: @Trait record T(|@Default("1e40") float speed|) {}
                bad-default: @Trait record T(|@Default("") int count|) {}
                bad-default: @Trait record T(|@Default("1.5") int count|) {}
                bad-default: @Trait record T(|@Default("128") byte count|) {}
                bad-default: @Trait record T(|@Default("ab") char key|) {}
                bad-default: @Trait record T(|@Default("#12") @Rgb int tint|) {}
                bad-default: enum E {A} @Trait record T(|@Default("B") E e|) {}
                bad-default: @Trait record T(|@Default("[1, null]") List<Integer> counts|) {}
                bad-default: record N(int x) {} @Trait record T(|@Default("{\\"y\\": 1}") N n|) {}
                bad-default: @Trait record T(|@Default("7") @EntityId long target|) {}
                bad-default: @Trait record T(|@Default("7") @RuntimeOnly Object body|) {}
                bad-name: @Trait record T(|@SavedName("") int x|) {}
                bad-name: |@Trait(name = " ") record T() {}|
                duplicate-name: @Trait record T(int x,|@SavedName("x") int y|) {}
                duplicate-name: @Trait record T(int x,|@FormerName("x") int y|) {}
                duplicate-name: enum E {A,|@SavedName("A") B|} @Trait record T(E e) {}
                duplicate-name: |@Trait(name = "Speed") record T() {}|
                duplicate-name: |@Trait @FormerName("Speed") record T() {}|
                duplicate-name: class S { @Each static void f(SpeedView v) {}|@Each static void f(SpeedRef r) {}|}
                name-taken: class TView {}|@Trait record T(int x) {}|
                name-taken: class SLoops {}|class S {|@Each static void f(SpeedView v) {} }
                unmarked-id: @Trait record T(int x,|long targetId|) {} class U { long of(TRef t) { return t.targetId(); } }
                unmarked-id: @Trait record T(|float itemId|) {}
                unmarked-id: @Trait record T(|@RuntimeOnly long ownerId|) {}
                unmarked-id: @Trait record T(|List<Long> memberIds|) {}
                unmarked-id: record N(|int slotId|) {} @Trait record T(List<N> slots) {}
                empty-reason: @Trait record T(|@NotEntityId(" ") int itemId|) {}
                bad-entity-id: @Trait record T(|@EntityId int targetId|) {}
                bad-entity-id: @Trait record T(|@EntityId List<String> targets|) {}
                bad-annotation: @Trait record T(|@EntityId @NotEntityId("no") long targetId|) {}
                bad-annotation: @Trait record T(|@Rgb float tint|) {}
                bad-annotation: @Trait record T(|@AssetRef("texture") int icon|) {}
                bad-annotation: @Trait record T(|@AssetRef("") String icon|) {}
                bad-annotation: @Trait record T(|@WorldOwned String guid|) {}
                bad-annotation: record N(|@RuntimeOnly Object body|) {} @Trait record T(List<N> parts) {}
                bad-annotation: @Trait record T(|@RuntimeOnly @AssetRef("texture") List<String> icons|) {}
                bad-annotation: class C {|@EntityId long target;|}
                bad-annotation: class C {|void f(@Self long entity) {}|}
                bad-annotation: enum E {|@Default("1") A|}
                bad-annotation: |@FormerName("M") record N() {}|
                bad-range: @Trait record T(|@Range(min = 2, max = 1) float x|) {}
                bad-range: @Trait record T(|@Range(min = 2) String x|) {}
                bad-codec: @Trait record T(|@SavedWith(String.class) byte[] tiles|) {}
                bad-codec: @Trait record T(|@SavedWith(Bytes.class) int[] tiles|) {}
                bad-codec: class Sized extends Bytes { Sized(int n) {} } @Trait record T(|@SavedWith(Sized.class) byte[] tiles|) {}
                not-a-trait: |@Trait(requires = String.class) record T() {}|
                not-a-trait: @Trait record T(|@EntityId(requires = int.class) long target|) {}
                not-a-trait: class S {|@Each(without = String.class) static void f(SpeedView v) {}|}
                bad-requires: |@Trait(requires = T.class) record T() {}|
                bad-requires: |@Trait(requires = dev.diorama.core.Time.class) record T() {}|
                inaccessible: class S {|@Each private static void f(SpeedView v) {}|}
                each-signature: class S {|@Each static int f(SpeedView v) { return 0; }|void g(World w) { SLoops.f(w); } }
                each-signature: class S {|@Each static void f(SpeedView v, SpeedRef r) {}|}
                each-signature: class S {|@Each static void f(@Self int entity) {}|}
                each-signature: class S {|@Each static void f(Speed speed) {}|}
                each-signature: class S {|@Each(parallel = true) static void f(SpeedRef r, World world) {}|}
                each-signature: class S {|@Each(parallel = true) static void f(SpeedRef r) throws Exception {}|}
                each-filter: class S {|@Each(without = Speed.class) static void f(SpeedRef r) {}|}
                each-filter: class S {|@Each(optional = Mark.class) static void f(SpeedRef r) {}|}
                each-filter: class S {|@Each(optional = Speed.class, changed = Speed.class) static void f(SpeedRef r) {}|}
                """.lines();
    }

    @ParameterizedTest
    @MethodSource("misuses")
    void aMisuseIsOneTaggedErrorOnItsLine(String misuse) throws IOException {
        String[] parts = misuse.split(": ", 2);
        Project project = new Project(folder).add("game.Source", parts[1].replace('|', '\n') + "\n" + GAME);

        Diagnostic<? extends JavaFileObject> error = onlyError(project);

        assertThat(error.getMessage(Locale.ROOT)).startsWith("[" + parts[0] + "] ");
        assertThat(error.getSource().getName()).endsWith("Source.java");
        assertThat(error.getLineNumber()).isEqualTo(2);
    }

    @Test
    void theIdGuardNamesBothWaysOut() throws IOException {
        Project project = new Project(folder).add("game.Follow", "@Trait record Follow(long targetId) {}");

        assertThat(onlyError(project).getMessage(Locale.ROOT))
                .containsMatch("Follow.targetId .*@EntityId .*@NotEntityId");
    }

    @Test
    void aFaultInALibrarysRecordIsReportedOnTheFieldThatUsesIt() throws IOException {
        Project library = new Project(folder.resolve("library"))
                .add("parts.Slot", "public record Slot(int itemId) {}")
                .build();
        Project project = new Project(folder.resolve("game"))
                .dependOn(library.classes)
                .add("game.Bag", "@Trait record Bag(\nparts.Slot slot) {}");

        Diagnostic<? extends JavaFileObject> error = onlyError(project);

        assertThat(error.getMessage(Locale.ROOT)).startsWith("[unmarked-id] Slot.itemId");
        assertThat(error.getLineNumber()).isEqualTo(2);
    }

    @Test
    void aTypeThatDoesNotExistIsLeftToTheCompiler() throws IOException {
        Project project = new Project(folder).add("game.Source", "@Trait record T(\nMissing field) {}\n" + GAME);

        assertThat(project.diagnostics().stream()
                        .map(each -> each.getCode() + ":" + each.getLineNumber())
                        .distinct()
                        .toList())
                .containsExactly("compiler.err.cant.resolve.location:2");
    }

    @Test
    void anotherErrorThatEndsProcessingEarlyBringsNoneOfOurs() throws IOException {
        Project project = new Project(folder).add("game.Source", GAME);

        String diagnostics = project.compile(List.of("game.Source"), List.of(), "-source", "16")
                .toString();

        assertThat(diagnostics).contains("-Werror");
        assertThat(diagnostics).doesNotContain("error: [");
    }

    @Test
    void aNameThatGeneratedCodeHidesNeedsAPackage() throws IOException {
        Project project = new Project(folder).add("Item", "enum Category {A} @Trait record Item(Category category) {}");

        assertThat(onlyError(project).getMessage(Locale.ROOT)).startsWith("[bad-name] Item.category");
    }

    @Test
    void theManualExplainsEveryTag() throws IOException {
        List<String> documented = Files.readAllLines(Path.of("../docs/compile-errors.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .map(line -> "[" + line.split("`", -1)[1] + "]")
                .toList();

        assertThat(documented)
                .containsExactlyElementsIn(
                        Stream.of(Misuse.values()).map(Misuse::tag).toList());
    }

    private static Diagnostic<? extends JavaFileObject> onlyError(Project project) throws IOException {
        List<Diagnostic<? extends JavaFileObject>> diagnostics = project.diagnostics();
        assertThat(diagnostics).hasSize(1);
        assertThat(diagnostics.get(0).getKind()).isEqualTo(Diagnostic.Kind.ERROR);
        return diagnostics.get(0);
    }
}
