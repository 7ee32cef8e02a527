package dev.diorama.generated;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.problem.ProblemException;
import dev.diorama.spi.TraitType;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.trait.TraitSet;
import dev.diorama.world.World;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildsTest {
    private static final String SHIP = """
            /**
             * A {@code ship}.
             *
             * @param home where it docks
             */
            @Trait(requires = Fuel.class) @FormerName("Boat")
            public record Ship(
                    game.Point home,
                    @Default("[{\\"x\\": 0.1}]") List<game.Point> route,
                    @EntityId(requires = Fuel.class, onMissing = OnMissing.STRIP_TRAIT) long escortId,
                    @Default("full-speed") Mode mode,
                    @RuntimeOnly FuelView gauge) {
                public enum Mode { IDLE, @SavedName("full-speed") @FormerName("FAST") FULL_SPEED }

                @Each(optional = Fuel.class)
                static <T> void sail(ShipRef ship, FuelView fuel, @Self long entity, List<T> log) {}
            }
            """;

    @TempDir
    Path folder;

    private Project game(String name) throws IOException {
        return new Project(folder.resolve(name))
                .add("game.Game", "@TraitModule public interface Game {}")
                .add("game.Point", "/**\n@param x across\n*/ public record Point(@Default(\"2\") float x, float y) {}")
                .add("game.sea.Fuel", "/** What burns. */ @Trait public record Fuel(@Range(min = 0) double litres) {}")
                .add("game.sea.Ship", SHIP);
    }

    @Test
    void editingOneTraitGivesWhatACleanBuildDoes() throws IOException {
        String edited = SHIP.replace("where it docks", "its harbour");

        Project partial = game("partial").build().add("game.sea.Ship", edited).buildOnly("game.sea.Ship");

        assertSameOutput(partial, game("clean").add("game.sea.Ship", edited).build());
        assertThat(partial.exported("Game.schema.json")).contains("its harbour");
        assertThat(partial.exported("Game.schema.json")).contains("What burns.");
    }

    @Test
    void addingOneTraitGivesWhatACleanBuildDoes() throws IOException {
        String added = "@Trait record Anchor() {}";

        Project partial = game("partial").build().add("game.Anchor", added).buildOnly("game.Anchor");

        assertSameOutput(partial, game("clean").add("game.Anchor", added).build());
    }

    @Test
    void deletingOneTraitGivesWhatACleanBuildDoes() throws IOException {
        Project partial =
                game("partial").add("game.Anchor", "@Trait record Anchor() {}").build();
        partial.deleteClasses("game.Anchor", "game.AnchorTrait", "game.AnchorTrait$Storage");

        assertSameOutput(partial.buildOnly("game.Game"), game("clean").build());
    }

    @Test
    void theEclipseCompilerGivesWhatJavacDoes() throws IOException {
        Project eclipse = game("eclipse");

        assertThat(eclipse.buildWithEclipse()).isEmpty();

        Project javac = game("javac").build();
        assertSameOutput(eclipse, javac);
        for (String generated : List.of("ShipTrait", "ShipRef", "ShipLoops")) {
            assertThat(eclipse.generated("game.sea." + generated)).isEqualTo(javac.generated("game.sea." + generated));
        }
    }

    @Test
    void theEclipseCompilersPartialCompileGivesWhatACleanBuildDoes() throws IOException {
        String edited = SHIP.replace("where it docks", "its harbour");
        Project partial = game("partial");
        assertThat(partial.buildWithEclipse()).isEmpty();
        // This compiler lets no processor replace a class that it can find.
        partial.deleteClasses(
                "game.GameTraits", "game.sea.ShipTrait", "game.sea.ShipView", "game.sea.ShipRef", "game.sea.ShipLoops");

        assertThat(partial.add("game.sea.Ship", edited).buildWithEclipse(List.of("game.sea.Ship")))
                .isEmpty();

        assertSameOutput(partial, game("clean").add("game.sea.Ship", edited).build());
    }

    @Test
    void theEclipseCompilerReportsEachMisuseOnce() throws IOException {
        String errors = new Project(folder)
                .add("game.Follow", "@Trait record Follow(long targetId) {}")
                .add("game.Chase", "class Chase {\n@Each static int run(FollowView follow) { return 0; } }")
                .buildWithEclipse();

        assertThat(errors).contains("[unmarked-id] Follow.targetId");
        assertThat(errors).containsMatch("(?s)Chase.java \\(at line 2\\).*\\[each-signature]");
        assertThat(errors).contains("2 problems");
    }

    @Test
    void aRecordFromAJarKeepsItsAnnotations() throws IOException {
        String slot = """
                public record Slot(@EntityId long ownerId, @SavedName("n") @Default("3") int count) {
                    @Override public int count() { return count; }
                }
                """;
        String bag = "@TraitModule @Trait record Bag(parts.Slot first, List<parts.Slot> rest) {}";
        Path jar = jar(
                new Project(folder.resolve("library")).add("parts.Slot", slot).build().classes);

        Project apart = new Project(folder.resolve("apart"))
                .dependOn(jar)
                .add("game.Bag", bag)
                .build();
        Project together = new Project(folder.resolve("together"))
                .add("parts.Slot", slot)
                .add("game.Bag", bag)
                .build();

        assertThat(apart.generated("game.BagTrait")).isEqualTo(together.generated("game.BagTrait"));
        assertThat(apart.exported("Bag.schema.json")).contains("\"n\": 3");
    }

    @Test
    void modulesShareOneMergedJarAndTheirClashesAreRefused() throws Exception {
        Project game = game("game").build();
        Project mod = new Project(folder.resolve("mod"))
                .dependOn(game.classes)
                .add(
                        "mod.Mod",
                        "@TraitModule interface Mod {} @Trait(requires = game.sea.Ship.class) record Cannon(int shots) {}")
                .add("mod.old.Old", "@TraitModule interface Old {} @Trait record Boat() {}")
                .build();
        Files.delete(mod.classes.resolve("META-INF/diorama/compiled.txt")); // A merge keeps one of each name.
        URL merged = jar(game.classes, mod.classes).toUri().toURL();

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {merged}, getClass().getClassLoader())) {
            TraitSet base = Project.traits(loader, "game.GameTraits");
            TraitSet old = Project.traits(loader, "mod.old.OldTraits");
            TraitRegistry both = TraitRegistry.of(base, Project.traits(loader, "mod.ModTraits"));

            assertThat(both.types().stream().map(TraitType::name).toList()).containsExactly("Cannon", "Fuel", "Ship");
            assertThat(loader.findResource("META-INF/diorama/Game.schema.json")).isNotNull();
            assertThat(loader.findResource("META-INF/diorama/Mod.schema.json")).isNotNull();
            assertThat(assertThrows(ProblemException.class, () -> TraitRegistry.of(base, old)))
                    .hasMessageThat()
                    .contains("\"Boat\"");
        }
    }

    @Test
    void whatAnotherProcessorGeneratesIsWaitedFor() throws IOException {
        Project tool =
                new Project(folder.resolve("tool")).add("tool.Maker", """
                import javax.annotation.processing.*;
                @SupportedAnnotationTypes("*")
                public class Maker extends AbstractProcessor {
                    private boolean done;
                    @Override public javax.lang.model.SourceVersion getSupportedSourceVersion() {
                        return javax.lang.model.SourceVersion.latest();
                    }
                    @Override public boolean process(Set<? extends javax.lang.model.element.TypeElement> a, RoundEnvironment r) {
                        if (!done) {
                            done = true;
                            try (var out = processingEnv.getFiler().createSourceFile("game.Made").openWriter()) {
                                out.write("package game; @dev.diorama.annotations.Trait record Made(int x) {}");
                            } catch (java.io.IOException e) {
                                throw new java.io.UncheckedIOException(e);
                            }
                        }
                        return false;
                    }
                }
                """).build("-proc:none");
        String[] options = {
            "-processorpath",
            Project.path(Stream.concat(Stream.of(tool.classes), Project.DIORAMA.stream())),
            "-processor",
            "tool.Maker," + String.join(",", processors())
        };
        Project game = new Project(folder.resolve("game")).add("game.Game", """
                @TraitModule interface Game { @Each static void use(UserView user, MadeRef made) {} }
                @Trait(requires = Made.class) record User(Made made) {}
                """).build(options);
        Project bare = new Project(folder.resolve("bare")).add("game.Game", "@TraitModule interface Game {}");

        assertThat(game.generated("game.GameTraits")).containsMatch("MadeTrait.TYPE,\\s+UserTrait.TYPE");
        assertThat(bare.compile(List.of("game.Game"), List.of(), options).toString())
                .contains("[generated-late]");
    }

    @Test
    void aNamedModuleGivesWhatTheClassPathDoes() throws IOException {
        Path runtime = jar(Path.of("target/classes"));
        String name = ModuleFinder.of(runtime)
                .findAll()
                .iterator()
                .next()
                .descriptor()
                .name();
        Stream<Path> needed = Project.DIORAMA.stream()
                .filter(path -> path.toString().matches(".*(annotations|jackson-|joml|jspecify).*"))
                .filter(path -> !path.toString().matches(".*(google|checker).*"));
        Project modular = game("modular").addVerbatim("module-info", """
                module game {
                    requires %s;
                    requires dev.diorama.annotations;
                    requires static org.jspecify;
                    exports game.sea;
                }
                """.formatted(name));

        var diagnostics = modular.compileAsModule(Stream.concat(Stream.of(runtime), needed));

        assertThat(diagnostics.stream()
                        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR
                                || String.valueOf(each.getSource()).contains("generated"))
                        .toList())
                .isEmpty();
        Project plain = game("plain").build();
        for (String file : List.of("Game.schema.json", "Game.scene.schema.json")) {
            assertThat(modular.exported(file)).isEqualTo(plain.exported(file));
        }
    }

    @Test
    void aSchemaLongerThanAClassFileConstantIsCarriedWhole() throws Exception {
        String words = "\u4e16\u754c ".repeat(30_000).strip();
        Project project = new Project(folder)
                .add("game.Lore", "/** " + words + " */ @TraitModule @Trait record Lore(int x) {}")
                .build();

        try (URLClassLoader loader = project.load()) {
            assertThat(Project.traits(loader, "game.LoreTraits").types().get(0).schemaJson())
                    .contains(words);
        }
        assertThat(project.exported("Lore.schema.json")).contains(words);
    }

    @Test
    void aUsersWordsStayTextInGeneratedCode() throws Exception {
        Project project = new Project(folder).add("game.Sign", """
                        /**
                         * @param text in C:\\\\users, $L, *&#47; and {@code a < b}
                         */
                        @TraitModule @Trait(name = "a \\"sign\\" $T")
                        record Sign(
                                @SavedName("*/ \\n\\\\u0022") @Default("\\"); $S \\\\ \\r\\n \\u00e9 \\ud800") String text,
                                @Default("<error>") String other,
                                @Default("'") char quote) {}
                        """).build("-encoding", "US-ASCII");

        try (URLClassLoader loader = project.load()) {
            TraitType<?> sign =
                    Project.traits(loader, "game.SignTraits").types().get(0);
            World world = new World(TraitRegistry.of(Project.traits(loader, "game.SignTraits")));
            long entity = world.spawn();
            world.add(entity, sign.valueClass().asSubclass(Record.class));

            assertThat(sign.name()).isEqualTo("a \"sign\" $T");
            assertThat(sign.fields().name(0)).isEqualTo("*/ \n\\u0022");
            assertThat(world.get(entity, sign.valueClass().asSubclass(Record.class))
                            .toString())
                    .isEqualTo("Sign[text=\"); $S \\ \r\n \u00e9 \ud800, other=<error>, quote=']");
        }
    }

    @Test
    void awkwardDeclarationsCompileWithoutAWarning() throws Exception {
        String wide =
                IntStream.range(0, 250).mapToObj(index -> "float f" + index).collect(Collectors.joining(", "));
        Project project =
                new Project(folder).add("game.Game", """
                        @TraitModule interface Game {}
                        @Deprecated enum Old { A }
                        class Box<V> { class Lid {} }
                        record Empty() {}
                        @SuppressWarnings({"deprecation", "rawtypes"})
                        @Trait(singleton = true) record Odd(
                                Old old, Empty empty, List<Empty> empties,
                                @RuntimeOnly World of, @RuntimeOnly Object equals, @RuntimeOnly Map raw,
                                @RuntimeOnly List<? super String>[][] lists, @RuntimeOnly Box<String>.Lid lid,
                                @RuntimeOnly int[] ints, @RuntimeOnly Integer boxed, @RuntimeOnly @EntityId long seenId) {}
                        interface Rules { @Each default void apply(OddView odd, List<String>[] lists) {} }
                        @Trait record Wide(%s) {}
                        """.formatted(wide)).build();

        try (URLClassLoader loader = project.load()) {
            assertThat(Project.traits(loader, "game.GameTraits").types()).hasSize(2);
        }
    }

    private static List<String> processors() {
        return ServiceLoader.load(Processor.class).stream()
                .map(provider -> provider.type().getName())
                .filter(name -> name.startsWith("dev.diorama."))
                .toList();
    }

    private Path jar(Path... folders) {
        Path jar = folder.resolve("merged.jar");
        List<String> arguments = new ArrayList<>(List.of("--create", "--file", jar.toString()));
        for (Path classes : folders) {
            arguments.addAll(List.of("-C", classes.toString(), "."));
        }
        int status = ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, arguments.toArray(String[]::new));
        assertThat(status).isEqualTo(0);
        return jar;
    }

    private static void assertSameOutput(Project actual, Project expected) throws IOException {
        assertThat(actual.generated("game.GameTraits")).isEqualTo(expected.generated("game.GameTraits"));
        for (String file : List.of("Game.schema.json", "Game.scene.schema.json")) {
            assertThat(actual.exported(file)).isEqualTo(expected.exported(file));
        }
    }
}
