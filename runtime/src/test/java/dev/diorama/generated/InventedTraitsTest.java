package dev.diorama.generated;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.diorama.cooked.Cooked;
import dev.diorama.problem.Problem;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.Checkpoints;
import dev.diorama.world.World;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class InventedTraitsTest {
    @TempDir
    Path folder;

    /** Run with {@code -Dseeds=100} to search further. */
    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void inventedTraitsCompileWithoutAWarningAndRoundTripTheirValues(long seed) throws Exception {
        Project project = new Project(folder);
        new Invention(seed, project).write(16, 4);
        Path scene = Files.createDirectories(folder.resolve("game/scenes")).resolve("level.scene.json");
        Files.writeString(scene, "{\"version\": 12, \"entities\": []}");
        List<Problem> problems = new ArrayList<>();

        try (URLClassLoader loader = project.build().load();
                SceneManager scenes = SceneManager.builder(folder.resolve("game"))
                        .traits(Project.traits(loader, "samples.SamplesTraits"))
                        .problems(problems::add)
                        .build()) {
            Class<?> samples = loader.loadClass("samples.Samples");
            World world = scenes.world();
            scenes.loadNow("scenes/level.scene.json");
            checkDefaults(world, samples);
            List.of("a", "b", "c").forEach(guid -> world.setGuid(world.spawn(), guid));
            List<String> holders = values(samples, world).stream()
                    .map(value -> world.guid(world.spawn(value)))
                    .toList();
            checkValues(samples, world, holders);

            scenes.save();
            String saved = Files.readString(scene);
            scenes.loadNow("scenes/level.scene.json");
            checkValues(samples, world, holders);

            scenes.save();
            assertThat(Files.readString(scene)).isEqualTo(saved);
            try (SceneManager shipped =
                    scenes.builderLike(Cooked.of(scenes).withoutSources()).build()) {
                shipped.loadNow("scenes/level.scene.json");
                Checkpoints ring = shipped.checkpoints(1);
                long mark = ring.take();
                holders.forEach(guid -> shipped.world().destroy(shipped.world().findByGuid(guid)));
                ring.restore(mark);
                checkValues(samples, shipped.world(), holders);
                assertThat(shipped.world().checksum()).isEqualTo(world.checksum());
            }

            assertThat(problems).isEmpty();
            assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                            .getSchema(project.exported("Samples.scene.schema.json"))
                            .validate(saved, InputFormat.JSON))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = -1)
    void theEclipseCompilerExportsTheSameSchemaForThem(long seed) throws IOException {
        Project eclipse = new Project(folder.resolve("eclipse"));
        Project javac = new Project(folder.resolve("javac"));
        new Invention(seed, eclipse).write(16, 1);
        new Invention(seed, javac).write(16, 1);

        assertThat(eclipse.buildWithEclipse()).isEmpty();
        assertThat(eclipse.exported("Samples.schema.json"))
                .isEqualTo(javac.build().exported("Samples.schema.json"));
    }

    private static void checkDefaults(World world, Class<?> samples) throws ReflectiveOperationException {
        for (Object row : (List<?>) samples.getMethod("defaults").invoke(null)) {
            List<?> declared = (List<?>) row;
            Class<? extends Record> trait = ((Class<?>) declared.get(0)).asSubclass(Record.class);
            long entity = world.spawn(spawned -> world.add(spawned, trait));
            assertWithMessage("%s", declared)
                    .that(comparable(trait.getMethod((String) declared.get(1)).invoke(world.get(entity, trait))))
                    .isEqualTo(comparable(declared.get(2)));
            world.destroy(entity);
        }
    }

    private static void checkValues(Class<?> samples, World world, List<String> holders)
            throws ReflectiveOperationException {
        List<Record> expected = values(samples, world);
        for (int index = 0; index < expected.size(); index++) {
            Record value = expected.get(index);
            assertThat(comparable(world.get(world.findByGuid(holders.get(index)), value.getClass())))
                    .isEqualTo(comparable(value));
        }
    }

    /** The value with a list for each array, which has no equals of its own. */
    private static Object comparable(Object value) {
        if (value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(index -> comparable(Array.get(value, index)))
                    .toList();
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(InventedTraitsTest::comparable).toList();
        } else if (value instanceof Map<?, ?> entries) {
            return entries.entrySet().stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, entry -> comparable(entry.getValue())));
        } else if (value instanceof Optional<?> held) {
            return held.map(InventedTraitsTest::comparable);
        } else if (!(value instanceof Record)) {
            return value;
        }
        List<Object> parts = new ArrayList<>(List.of(value.getClass()));
        for (RecordComponent part : value.getClass().getRecordComponents()) {
            try {
                parts.add(comparable(part.getAccessor().invoke(value)));
            } catch (ReflectiveOperationException failure) {
                throw new LinkageError(part.toString(), failure);
            }
        }
        return parts;
    }

    /** The sample values, with references to the entities that now have the guids a, b and c. */
    private static List<Record> values(Class<?> samples, World world) throws ReflectiveOperationException {
        long[] ids = {World.NONE, world.findByGuid("a"), world.findByGuid("b"), world.findByGuid("c")};
        return ((List<?>) samples.getMethod("values", long[].class).invoke(null, ids))
                .stream().map(Record.class::cast).toList();
    }
}
