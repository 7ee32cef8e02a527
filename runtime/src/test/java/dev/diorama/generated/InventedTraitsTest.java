package dev.diorama.generated;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.diorama.trait.TraitRegistry;
import dev.diorama.world.World;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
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
        return LongStream.range(0, Long.getLong("seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void inventedTraitsCompileWithoutAWarningAndKeepTheirValues(long seed) throws Exception {
        Project project = new Project(folder);
        new Invention(seed, project).write(16, 4);

        try (URLClassLoader loader = project.build().load()) {
            Class<?> samples = loader.loadClass("samples.Samples");
            World world = new World(TraitRegistry.of(Project.traits(loader, "samples.SamplesTraits")));
            checkDefaults(world, samples);
            long[] ids = {World.NONE, world.spawn(), world.spawn(), world.spawn()};
            for (Record value : values(samples, ids)) {
                assertThat(world.get(world.spawn(value), value.getClass())).isEqualTo(value);
            }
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
                    .that(List.of(trait.getMethod((String) declared.get(1)).invoke(world.get(entity, trait))))
                    .isEqualTo(declared.subList(2, 3));
            world.destroy(entity);
        }
    }

    private static List<Record> values(Class<?> samples, long[] ids) throws ReflectiveOperationException {
        return ((List<?>) samples.getMethod("values", long[].class).invoke(null, ids))
                .stream().map(Record.class::cast).toList();
    }
}
