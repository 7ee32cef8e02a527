package dev.diorama.generated;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.trait.TraitSet;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** A game's sources on disk, built by a real compiler that finds the processors as a user's build does. */
final class Project {
    /** The runtime, the processor and their dependencies, without the traits of these tests. */
    static final List<Path> DIORAMA = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .filter(path -> !path.endsWith("test-classes"))
            .toList();

    private static final String IMPORTS =
            "import dev.diorama.annotations.*; import dev.diorama.trait.*; import dev.diorama.world.*; import java.util.*;";

    final Path classes;
    private final Path root;
    private final Map<String, Path> sources = new TreeMap<>();
    private final List<Path> libraries = new ArrayList<>();

    Project(Path root) throws IOException {
        this.root = root;
        this.classes = Files.createDirectories(root.resolve("classes"));
    }

    /** Writes the file of a class. The package and the usual imports go on the first line, before the text. */
    Project add(String className, String text) throws IOException {
        int dot = className.lastIndexOf('.');
        return addVerbatim(
                className, (dot < 0 ? "" : "package " + className.substring(0, dot) + "; ") + IMPORTS + text);
    }

    Project addVerbatim(String className, String text) throws IOException {
        Path file = root.resolve("src").resolve(className.replace('.', '/') + ".java");
        Files.createDirectories(file.getParent());
        sources.put(className, Files.writeString(file, text));
        return this;
    }

    Project dependOn(Path library) {
        libraries.add(library);
        return this;
    }

    /** Compiles everything, which must raise no error and no warning. */
    Project build(String... options) throws IOException {
        return expectClean(compile(List.copyOf(sources.keySet()), List.of(), options));
    }

    /** Compiles some files against the classes of the rest, where javac's lint would note each regenerated class. */
    Project buildOnly(String... classNames) throws IOException {
        return expectClean(compile(List.of(classNames), List.of(), "-Xlint:-processing"));
    }

    Project expectClean(List<Diagnostic<? extends JavaFileObject>> diagnostics) {
        assertWithMessage("diagnostics in %s", root).that(diagnostics).isEmpty();
        return this;
    }

    List<Diagnostic<? extends JavaFileObject>> diagnostics() throws IOException {
        return compile(List.copyOf(sources.keySet()), List.of());
    }

    /** Compiles {@code classNames} from source, and hands the processors {@code reprocessed} as class files. */
    List<Diagnostic<? extends JavaFileObject>> compile(
            List<String> classNames, List<String> reprocessed, String... more) throws IOException {
        List<String> options = options(classPath());
        // Other jars raise the first two, and a test that puts several classes in one file the third.
        options.addAll(List.of("-Xlint:all,-classfile,-path,-auxiliaryclass", "-Werror"));
        options.addAll(List.of(more));
        return javac(options, classNames, reprocessed);
    }

    /** Compiles everything against a module path. Warnings are no errors, since JOML's descriptor raises one. */
    List<Diagnostic<? extends JavaFileObject>> compileAsModule(Stream<Path> modulePath) throws IOException {
        List<String> options = options("");
        options.addAll(List.of("--module-path", path(modulePath), "-Xlint:all"));
        return javac(options, List.copyOf(sources.keySet()), List.of());
    }

    private List<Diagnostic<? extends JavaFileObject>> javac(
            List<String> options, List<String> classNames, List<String> reprocessed) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(diagnostics, null, UTF_8)) {
            var units = files.getJavaFileObjectsFromPaths(
                    classNames.stream().map(sources::get).toList());
            javac.getTask(null, files, diagnostics, options, reprocessed, units).call();
        }
        return diagnostics.getDiagnostics();
    }

    /** Compiles everything with the Eclipse compiler and gives its errors. */
    String buildWithEclipse() throws IOException {
        return buildWithEclipse(sources.keySet());
    }

    String buildWithEclipse(Collection<String> classNames) throws IOException {
        List<String> arguments = options(classPath());
        arguments.addAll(List.of("-17", "-nowarn", "-encoding", "UTF-8"));
        classNames.forEach(name -> arguments.add(sources.get(name).toString()));
        StringWriter output = new StringWriter();
        PrintWriter printer = new PrintWriter(output, true);
        BatchCompiler.compile(arguments.toArray(String[]::new), printer, printer, null);
        return output.toString();
    }

    void deleteClasses(String... binaryNames) throws IOException {
        for (String name : binaryNames) {
            Files.delete(classes.resolve(name.replace('.', '/') + ".class"));
        }
    }

    String exported(String file) throws IOException {
        return Files.readString(classes.resolve("META-INF/diorama").resolve(file));
    }

    String generated(String className) throws IOException {
        return Files.readString(root.resolve("generated").resolve(className.replace('.', '/') + ".java"));
    }

    URLClassLoader load() throws IOException {
        List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
        for (Path library : libraries) {
            urls.add(library.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), Project.class.getClassLoader());
    }

    static TraitSet traits(ClassLoader loader, String index) throws ReflectiveOperationException {
        return (TraitSet) loader.loadClass(index).getField("ALL").get(null);
    }

    static String path(Stream<Path> entries) {
        return entries.map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private String classPath() {
        return path(Stream.of(List.of(classes), libraries, DIORAMA).flatMap(List::stream));
    }

    private List<String> options(String classPath) throws IOException {
        return new ArrayList<>(List.of(
                "-d", classes.toString(),
                "-s", Files.createDirectories(root.resolve("generated")).toString(),
                "-classpath", classPath,
                "-processorpath", path(DIORAMA.stream())));
    }
}
