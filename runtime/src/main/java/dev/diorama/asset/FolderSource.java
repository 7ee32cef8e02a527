package dev.diorama.asset;

import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.internal.files.ProjectFolders;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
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
        // Else it would load on Windows and macOS alone, and there with other derived guids.
        String asked = AssetPaths.portable(AssetPaths.confine(path));
        String real = AssetPaths.portable(
                root.toRealPath().relativize(file.toRealPath()).toString());
        if (real.equalsIgnoreCase(asked) && !real.equals(asked)) {
            throw new NoSuchFileException(path, null, "it is spelled " + real);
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
        } catch (InvalidPathException e) {
            throw new ProblemException(Problem.error("unreadable-file", Place.of(path), AssetPaths.unspellable(e)), e);
        } catch (IOException e) {
            throw new ProblemException(
                    Problem.error("unreadable-file", Place.of(path), "The path cannot be followed: " + e.getMessage()),
                    e);
        }
    }

    @Override
    public List<String> list() throws IOException {
        Path top = root.toRealPath();
        List<String> paths = new ArrayList<>();
        ProjectFolders.walk(
                top,
                top,
                folder -> {},
                file -> paths.add(top.relativize(file).toString().replace(File.separatorChar, '/')));
        Collections.sort(paths);
        return paths;
    }
}
