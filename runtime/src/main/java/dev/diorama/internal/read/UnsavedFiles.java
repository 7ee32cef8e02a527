package dev.diorama.internal.read;

import dev.diorama.asset.AssetSource;
import java.io.ByteArrayInputStream;
import org.jspecify.annotations.Nullable;

/** What an editor holds in place of some scenes and prefabs. Every load reads those, whoever asks for it. */
public final class UnsavedFiles {
    /** Gives a file's content, on any thread; null where the file itself is to be read. */
    @FunctionalInterface
    public interface Contents {
        byte @Nullable [] of(String path);
    }

    private volatile @Nullable Contents contents;

    /** Null when the editor closes. */
    public void readFrom(@Nullable Contents editor) {
        contents = editor;
    }

    AssetSource over(AssetSource files) {
        Contents editor = contents;
        return editor == null
                ? files
                : path -> {
                    byte[] content = editor.of(path);
                    return content == null ? files.open(path) : new ByteArrayInputStream(content);
                };
    }
}
