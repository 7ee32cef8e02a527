package dev.diorama.tools.cli;

import dev.diorama.core.CoreTraits;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.tiled.Tiled;
import dev.diorama.trait.MigrationStep;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.trait.TraitSet;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A game's trait modules, and the migration steps that they hold as constants.
 *
 * @param modules the built-in one first
 */
record GameClasses(List<TraitSet> modules, List<MigrationStep> steps) {

    /** Looks on this program's own class path, and on {@code classpath}. */
    static GameClasses find(@Nullable String classpath) {
        try {
            ClassLoader own = GameClasses.class.getClassLoader();
            // Never closed: a trait's classes load lazily for as long as the command runs.
            List<Path> entries = classpath == null ? List.of() : entriesOf(classpath);
            ClassLoader loader = classpath == null ? own : new URLClassLoader(urlsOf(entries), own);
            List<TraitSet> supplied = List.of(CoreTraits.ALL, Tiled.MAPS.traits());
            Set<TraitSet> modules = new LinkedHashSet<>(supplied);
            Set<MigrationStep> steps = new LinkedHashSet<>();
            for (String name : moduleNames(entries, own)) {
                Class<?> module = Class.forName(name, false, loader);
                modules.add(traitsOf(module));
                // A library that only a field's type needs would otherwise be missed in the middle of a load.
                traitsOf(module)
                        .types()
                        .forEach(type ->
                                type.newColumns(1, EntityBatch.NO_ENTITIES).reset(0));
                steps.addAll(stepsOf(module));
            }
            if (classpath != null && modules.size() == supplied.size()) {
                throw new ProblemException(
                        "bad-classpath",
                        Place.NOWHERE,
                        "No @TraitModule was compiled into " + classpath
                                + ". Build the game, and name its classes folder or its jar.");
            }
            return new GameClasses(List.copyOf(modules), List.copyOf(steps));
        } catch (IOException
                | ReflectiveOperationException
                | URISyntaxException
                | ProviderNotFoundException
                | LinkageError failure) {
            throw new ProblemException(
                    Problem.error(
                            "bad-classpath",
                            Place.NOWHERE,
                            "The game's traits cannot be loaded: "
                                    + (failure.getCause() == null ? failure : failure.getCause())
                                    + ". Rebuild the game, and put the libraries that its traits use on --classpath."),
                    failure);
        }
    }

    TraitRegistry registry() {
        return TraitRegistry.of(modules);
    }

    private static List<Path> entriesOf(String classpath) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (String entry : classpath.split(Pattern.quote(File.pathSeparator), -1)) {
            boolean everyJar = entry.endsWith("*");
            Path path = Path.of(everyJar ? entry.substring(0, entry.length() - 1) : entry);
            if (!Files.exists(path)) {
                throw new ProblemException(
                        "bad-classpath", Place.of(entry), "There is no such folder or jar. Build the game first.");
            }
            if (everyJar) {
                try (DirectoryStream<Path> jars = Files.newDirectoryStream(path, "*.{jar,JAR}")) {
                    jars.forEach(entries::add);
                }
            } else {
                entries.add(path);
            }
        }
        return entries;
    }

    private static URL[] urlsOf(List<Path> entries) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : entries) {
            urls.add(entry.toUri().toURL());
        }
        return urls.toArray(URL[]::new);
    }

    private static Set<String> moduleNames(List<Path> entries, ClassLoader own) throws IOException, URISyntaxException {
        Set<Path> roots = new HashSet<>(entries);
        // A class loader does not tell its folders and jars, but each one that the processor wrote to has this file.
        for (URL marker : Collections.list(own.getResources("META-INF/diorama/compiled.txt"))) {
            roots.add(
                    marker.openConnection() instanceof JarURLConnection jar
                            ? Path.of(jar.getJarFileURL().toURI())
                            : Path.of(marker.toURI().resolve("../..")));
        }
        Set<String> names = new TreeSet<>();
        for (Path root : roots) {
            names.addAll(ModuleScan.in(root.toAbsolutePath().normalize()));
        }
        return names;
    }

    private static TraitSet traitsOf(Class<?> module) throws ReflectiveOperationException {
        String prefix = module.getPackageName().isEmpty() ? "" : module.getPackageName() + ".";
        return (TraitSet) Class.forName(prefix + module.getSimpleName() + "Traits", true, module.getClassLoader())
                .getField("ALL")
                .get(null);
    }

    private static List<MigrationStep> stepsOf(Class<?> module) throws IllegalAccessException {
        List<MigrationStep> steps = new ArrayList<>();
        for (Field field : module.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                Object value = field.get(null);
                Stream<?> items = value instanceof Collection<?> list
                        ? list.stream()
                        : value instanceof Object[] array ? Arrays.stream(array) : Stream.ofNullable(value);
                items.filter(MigrationStep.class::isInstance)
                        .map(MigrationStep.class::cast)
                        .forEach(steps::add);
            }
        }
        return steps;
    }
}
