package dev.diorama.internal.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** Replaces files so that a failure, a crash or a reader sees either all of the old content or all of the new. */
public final class AtomicFiles {
    private static final int MAX_LINKS = 40;
    private static final long LONGEST_PAUSE_MILLIS = 512;
    private static final Pattern TEMPORARY = Pattern.compile("\\.[0-9a-f-]{36}\\.tmp");

    private AtomicFiles() {}

    /** Writes a file's content. */
    @FunctionalInterface
    public interface Body {
        /** Writes to a buffered stream, which it may close or leave open. */
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Writes a temporary file, syncs it and renames it over {@code file}. Permissions are kept, a symbolic link is
     * written through, and missing folders are made.
     */
    public static void write(Path file, Body body) throws IOException {
        Path target = realPath(file);
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new FileSystemException(file.toString(), null, "it is a folder or a device, not a file");
        }
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(file.toString(), null, "it is read-only");
        }
        Path folder = Objects.requireNonNull(target.getParent());
        Files.createDirectories(folder);
        Path temporary = folder.resolve("." + UUID.randomUUID() + ".tmp");
        try {
            try (FileChannel channel =
                    FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                markInUse(channel);
                PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (old != null && Files.exists(target)) {
                    Files.setPosixFilePermissions(
                            temporary, old.readAttributes().permissions());
                }
                OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16) {
                    @Override
                    public void close() throws IOException {
                        flush();
                    }
                };
                body.writeTo(out);
                out.flush();
                channel.force(true);
            }
            replace(temporary, target);
        } finally {
            Files.deleteIfExists(temporary);
        }
        try (FileChannel entries = FileChannel.open(folder, StandardOpenOption.READ)) {
            entries.force(true);
        } catch (IOException ignored) {
            // Windows cannot sync a folder. The file itself is complete either way.
        }
    }

    /** Windows refuses while a reader, such as a virus scanner, holds either file. It is given about a second to finish. */
    private static void replace(Path temporary, Path target) throws IOException {
        for (long pause = 4; ; pause *= 2) {
            try {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
                return;
            } catch (FileSystemException held) {
                if (pause > LONGEST_PAUSE_MILLIS) {
                    throw held;
                }
                LockSupport.parkNanos(pause * 1_000_000);
            }
        }
    }

    /** Locks a temporary file until it is closed, or its process dies. */
    private static void markInUse(FileChannel channel) {
        try {
            channel.tryLock();
        } catch (IOException | OverlappingFileLockException ignored) {
            // Some network drives have no locks, and the write needs none.
        }
    }

    /** Deletes the temporary files that a crash left in a folder, and none that is still being written. */
    public static void removeLeftovers(Path folder) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(
                folder, file -> TEMPORARY.matcher(file.getFileName().toString()).matches())) {
            files.forEach(AtomicFiles::deleteUnlessInUse);
        } catch (IOException ignored) {
            // Whatever the caller does with the folder next reports the cause.
        }
    }

    private static void deleteUnlessInUse(Path file) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if (channel.tryLock() != null) {
                Files.delete(file);
            }
        } catch (IOException | OverlappingFileLockException ignored) {
            // It is in use or not ours to delete, and costs only its space.
        }
    }

    /** The path with every link followed, even where its end or a link's target does not exist yet. */
    public static Path realPath(Path path) throws IOException {
        return realPath(path.toAbsolutePath(), 0);
    }

    private static Path realPath(Path path, int links) throws IOException {
        Path existing = path;
        while (!Files.exists(existing) && !Files.isSymbolicLink(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        Path real;
        if (Files.exists(existing) || existing.getParent() == null) {
            real = existing.toRealPath();
        } else if (links < MAX_LINKS) {
            real = realPath(existing.resolveSibling(Files.readSymbolicLink(existing)), links + 1);
        } else {
            throw new FileSystemException(path.toString(), null, "its symbolic links form a loop");
        }
        for (int at = existing.getNameCount(); at < path.getNameCount(); at++) {
            real = real.resolve(path.getName(at));
        }
        return real.normalize();
    }
}
