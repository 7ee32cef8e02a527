package dev.diorama.internal.files;

import dev.diorama.asset.AssetIndex;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;

/** Which of the files under a project's root are the project's: none that is hidden, and no build's output. */
public final class ProjectFolders {
    private ProjectFolders() {}

    /** Takes a file or a folder. */
    @FunctionalInterface
    public interface Visitor {
        /** Takes one. */
        void visit(Path path) throws IOException;
    }

    /**
     * Visits the project's folders and files from {@code start} down. Links are not followed: what they lead to is either
     * visited under its own name or outside the project.
     */
    public static void walk(Path root, Path start, Visitor onFolder, Visitor onFile) throws IOException {
        Files.walkFileTree(start, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                if (!folder.equals(root) && !holdsSources(folder)) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                onFolder.visit(folder);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (attributes.isRegularFile() && !isHidden(file)) {
                    onFile.visit(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                // Editors delete files under us, and one closed folder must not hide the others.
                return FileVisitResult.CONTINUE;
            }
        });
    }

    /** Whether a file, which need not exist, would be one of the project's. */
    public static boolean holds(Path root, Path file) {
        for (Path folder = file.getParent(); folder != null && folder.startsWith(root); folder = folder.getParent()) {
            if (folder.equals(root)) {
                return !isHidden(file);
            }
            if (!holdsSources(folder)) {
                break;
            }
        }
        return false;
    }

    private static boolean isHidden(Path path) {
        return path.getFileName().toString().startsWith(".");
    }

    /** A build's output holds copies of the project's files, whose guids would all clash. */
    private static boolean holdsSources(Path folder) {
        return switch (folder.getFileName().toString()) {
            case "node_modules" -> false;
            case "target" -> !Files.exists(folder.resolveSibling("pom.xml"));
            case "build" ->
                !Files.exists(folder.resolveSibling("build.gradle"))
                        && !Files.exists(folder.resolveSibling("build.gradle.kts"));
            default -> !isHidden(folder) && !Files.exists(folder.resolve(AssetIndex.PACKAGE_MARK));
        };
    }
}
