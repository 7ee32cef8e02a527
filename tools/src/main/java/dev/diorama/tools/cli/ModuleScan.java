package dev.diorama.tools.cli;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the {@code @TraitModule} classes in a folder or jar. It goes by the schema that each module exports, since those
 * files have names of their own and so survive when jars are merged.
 */
final class ModuleScan {
    private static final String EXPORTS = "META-INF/diorama";
    private static final String SCHEMA = ".schema.json";

    private ModuleScan() {}

    /** Their binary names. */
    static List<String> in(Path folderOrJar) throws IOException {
        if (Files.isDirectory(folderOrJar)) {
            return under(folderOrJar);
        }
        try (FileSystem jar = FileSystems.newFileSystem(folderOrJar)) {
            return under(jar.getPath("/"));
        }
    }

    private static List<String> under(Path root) throws IOException {
        List<String> modules = new ArrayList<>();
        if (!Files.isDirectory(root.resolve(EXPORTS))) {
            return modules;
        }
        try (Stream<Path> files = Files.walk(root)) {
            for (Path index : files.filter(file -> file.toString().endsWith("Traits.class"))
                    .toList()) {
                String module = index.getFileName().toString().replaceFirst("Traits\\.class$", "");
                if (Files.exists(root.resolve(EXPORTS).resolve(module + SCHEMA))) {
                    modules.addAll(classesBeside(index, module, root));
                }
            }
        }
        return modules;
    }

    /** A module is in the package of its generated index, and may be nested in another class. */
    private static List<String> classesBeside(Path index, String module, Path root) throws IOException {
        Pattern named = Pattern.compile("(.*\\$)?" + Pattern.quote(module) + "\\.class");
        try (Stream<Path> files = Files.list(index.resolveSibling(".").normalize())) {
            return files.filter(
                            file -> named.matcher(file.getFileName().toString()).matches())
                    .map(file -> root.relativize(file)
                            .toString()
                            .replaceAll("[/\\\\]", ".")
                            .replaceFirst("\\.class$", ""))
                    .toList();
        }
    }
}
