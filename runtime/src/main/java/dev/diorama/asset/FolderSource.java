package dev.diorama.asset;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Files under a folder on disk. */
record FolderSource(Path root) implements AssetSource {
    @Override
    public InputStream open(String path) throws IOException {
        Path file = file(path);
        if (!Files.isRegularFile(file)) {
            // Opening a pipe would block for ever.
            throw Files.exists(file)
                    ? new FileSystemException(path, null, "it is a folder or a device, not a file")
                    : new NoSuchFileException(path);
        }
        return Files.newInputStream(file);
    }

    @Override
    public Path file(String path) {
        try {
            Path file = root.resolve(AssetPaths.confine(path));
            if (!AtomicFiles.realPath(file).startsWith(AtomicFiles.realPath(root))) {
                throw AssetPaths.outside(path, "leads out of the project through a symbolic link");
            }
            return file;
        } catch (IOException | InvalidPathException e) {
            throw new ProblemException(
                    Problem.error("unreadable-file", Place.of(path), "The path cannot be followed: " + e.getMessage()),
                    e);
        }
    }

    /** Links are not followed: what they lead to is either listed under its own name or outside the project. */
    @Override
    public List<String> list() throws IOException {
        Path top = root.toRealPath();
        List<String> paths = new ArrayList<>();
        Files.walkFileTree(top, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.equals(top) || holdsSources(folder)
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !file.getFileName().toString().startsWith(".")) {
                    paths.add(top.relativize(file).toString().replace(File.separatorChar, '/'));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                // Editors delete files under us, and one closed folder must not hide the others.
                return FileVisitResult.CONTINUE;
            }
        });
        Collections.sort(paths);
        return paths;
    }

    /** A build's output holds copies of the project's files, whose guids would all clash. */
    private static boolean holdsSources(Path folder) {
        String name = folder.getFileName().toString();
        return switch (name) {
            case "node_modules" -> false;
            case "target" -> !Files.exists(folder.resolveSibling("pom.xml"));
            case "build" ->
                !Files.exists(folder.resolveSibling("build.gradle"))
                        && !Files.exists(folder.resolveSibling("build.gradle.kts"));
            default -> !name.startsWith(".") && !Files.exists(folder.resolve(AssetIndex.PACKAGE_MARK));
        };
    }
}
