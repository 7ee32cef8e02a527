package dev.diorama.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/**
 * The names of the traits and modules in the class output. No compiler can list the annotated classes that it is not
 * compiling, so a partial compile learns of the rest here.
 */
record ClassOutput(ProcessingEnvironment environment) {
    private static final String PATH = "META-INF/diorama/compiled.txt";

    /** The names from the last build; none before the first. */
    List<String> read() {
        try (InputStream in = open(PATH)) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        } catch (IOException firstBuild) {
            return List.of();
        }
    }

    /** Whether the type is still in the class output, and has not just moved to a library. */
    boolean isCompiledHere(TypeElement type) {
        try {
            open(environment.getElementUtils().getBinaryName(type).toString().replace('.', '/') + ".class")
                    .close();
            return true;
        } catch (IOException absent) {
            return false;
        }
    }

    void write(List<TypeElement> types) throws IOException {
        String names = types.stream()
                .map(type -> type.getQualifiedName() + "\n")
                .sorted()
                .collect(Collectors.joining());
        writeResource(PATH, names, types);
    }

    void writeResource(String path, String text, List<TypeElement> origins) throws IOException {
        try (OutputStream out = environment
                .getFiler()
                .createResource(StandardLocation.CLASS_OUTPUT, "", path, origins.toArray(Element[]::new))
                .openOutputStream()) {
            out.write(text.getBytes(UTF_8));
        }
    }

    private InputStream open(String path) throws IOException {
        return environment
                .getFiler()
                .getResource(StandardLocation.CLASS_OUTPUT, "", path)
                .openInputStream();
    }
}
