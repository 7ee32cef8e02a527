package dev.diorama.internal.cooked;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.files.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A project in which a cooked scene answers to the path of its JSON, unless that is there too. */
public record CookedSource(AssetSource source) implements AssetSource {
    @Override
    public InputStream open(String path) throws IOException {
        try {
            return source.open(path);
        } catch (IOException failure) {
            // Any failure, since a source over libGDX, for one, has no exception of its own for a missing file.
            if (!AssetPaths.isScene(path)) {
                throw failure;
            }
            try {
                return new CookedStream(path + CookedFile.ENDING, source.open(path + CookedFile.ENDING));
            } catch (IOException second) {
                throw Streams.isAbsence(failure) && !Streams.isAbsence(second) ? second : failure;
            }
        }
    }

    @Override
    public List<String> list() throws IOException {
        return source.list().stream().map(CookedSource::sceneOf).distinct().collect(Collectors.toList());
    }

    /** The path that a cooked scene answers to; any other path as it is. */
    public static String sceneOf(String path) {
        String plain =
                path.endsWith(CookedFile.ENDING) ? path.substring(0, path.length() - CookedFile.ENDING.length()) : path;
        return AssetPaths.isScene(plain) ? plain : path;
    }

    @Override
    public @Nullable Path file(String path) {
        return source.file(path);
    }
}
