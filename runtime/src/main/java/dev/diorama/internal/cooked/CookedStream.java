package dev.diorama.internal.cooked;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A cooked scene, opened. To most readers it is the scene's JSON; the loader asks for its columns instead. */
public final class CookedStream extends InputStream {
    private final String path;
    private final InputStream raw;
    private @Nullable CookedFile file;
    private @Nullable InputStream json;

    CookedStream(String path, InputStream raw) {
        this.path = path;
        this.raw = raw;
    }

    /** Read only now, since many callers just want to know that the scene is there. */
    public CookedFile file() throws IOException {
        if (file == null) {
            file = CookedFile.read(path, raw);
        }
        return file;
    }

    private InputStream json() throws IOException {
        if (json == null) {
            json = file().source().open();
        }
        return json;
    }

    @Override
    public int read() throws IOException {
        return json().read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        return json().read(into, offset, length);
    }

    @Override
    public void close() throws IOException {
        raw.close();
        if (json != null) {
            json.close();
        }
    }
}
