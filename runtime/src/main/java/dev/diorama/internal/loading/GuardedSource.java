package dev.diorama.internal.loading;

import dev.diorama.asset.AssetSource;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A game's source, whose unchecked failures, such as libGDX's, become findings that name the file. */
public record GuardedSource(AssetSource source) implements AssetSource {
    @Override
    public InputStream open(String path) throws IOException {
        try {
            return source.open(path);
        } catch (ProblemException refusal) {
            throw refusal;
        } catch (RuntimeException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    @Override
    public List<String> list() throws IOException {
        return source.list();
    }

    @Override
    public @Nullable Path file(String path) {
        return source.file(path);
    }
}
