package dev.diorama.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.core.CoreTraits;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.trait.TraitSet;
import dev.diorama.trait.TraitStep;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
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
record GameClasses(List<TraitSet> modules, List<TraitStep> steps) {
    /** Where the processor lists the traits and modules of each compilation. */
    private static final String LEDGER = "META-INF/diorama/compiled.txt";

    /** Looks on this program's own class path, and on {@code classpath}. */
    static GameClasses find(@Nullable String classpath) {
        try {
            ClassLoader own = GameClasses.class.getClassLoader();
            // Never closed: a trait's classes load lazily for as long as the command runs.
            ClassLoader loader = classpath == null ? own : new URLClassLoader(entriesOf(classpath), own);
            List<TraitSet> modules = new ArrayList<>(List.of(CoreTraits.ALL));
            List<TraitStep> steps = new ArrayList<>();
            for (String name : compiledNames(loader)) {
                Class<?> type = load(loader, name);
                if (!type.isRecord() && !modules.contains(traitsOf(type))) {
                    modules.add(traitsOf(type));
                    steps.addAll(stepsOf(type));
                }
            }
            if (classpath != null && modules.size() == 1) {
                throw new ProblemException(
                        "bad-classpath",
                        Place.NOWHERE,
                        "No @TraitModule was compiled into " + classpath
                                + ". Build the game, and name its classes folder or its jar.");
            }
            return new GameClasses(modules, steps);
        } catch (IOException | ReflectiveOperationException | LinkageError failure) {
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

    private static URL[] entriesOf(String classpath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classpath.split(Pattern.quote(File.pathSeparator), -1)) {
            boolean everyJar = entry.endsWith("*");
            Path path = Path.of(everyJar ? entry.substring(0, entry.length() - 1) : entry);
            if (!Files.exists(path)) {
                throw new ProblemException(
                        "bad-classpath", Place.of(entry), "There is no such folder or jar. Build the game first.");
            }
            if (everyJar) {
                try (DirectoryStream<Path> jars = Files.newDirectoryStream(path, "*.{jar,JAR}")) {
                    for (Path jar : jars) {
                        urls.add(jar.toUri().toURL());
                    }
                }
            } else {
                urls.add(path.toUri().toURL());
            }
        }
        return urls.toArray(URL[]::new);
    }

    private static Set<String> compiledNames(ClassLoader loader) throws IOException {
        Set<String> names = new TreeSet<>();
        for (URL ledger : Collections.list(loader.getResources(LEDGER))) {
            try (InputStream in = ledger.openStream()) {
                new String(in.readAllBytes(), UTF_8).lines().forEach(names::add);
            }
        }
        return names;
    }

    /** The ledger spells a nested type as source code does. */
    private static Class<?> load(ClassLoader loader, String canonicalName) throws ClassNotFoundException {
        StringBuilder name = new StringBuilder(canonicalName);
        while (loader.getResource(name.toString().replace('.', '/') + ".class") == null) {
            int dot = name.lastIndexOf(".");
            if (dot < 0) {
                throw new ClassNotFoundException(canonicalName);
            }
            name.setCharAt(dot, '$');
        }
        return Class.forName(name.toString(), false, loader);
    }

    private static TraitSet traitsOf(Class<?> module) throws ReflectiveOperationException {
        String prefix = module.getPackageName().isEmpty() ? "" : module.getPackageName() + ".";
        return (TraitSet) Class.forName(prefix + module.getSimpleName() + "Traits", true, module.getClassLoader())
                .getField("ALL")
                .get(null);
    }

    private static List<TraitStep> stepsOf(Class<?> module) throws IllegalAccessException {
        List<TraitStep> steps = new ArrayList<>();
        for (Field field : module.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                Object value = field.get(null);
                Stream<?> items = value instanceof Collection<?> list
                        ? list.stream()
                        : value instanceof Object[] array ? Arrays.stream(array) : Stream.ofNullable(value);
                items.filter(TraitStep.class::isInstance)
                        .map(TraitStep.class::cast)
                        .forEach(steps::add);
            }
        }
        return steps.stream().distinct().toList();
    }
}
