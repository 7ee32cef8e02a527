package dev.diorama.gdx;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.diorama.asset.AssetRequest;
import java.io.IOException;
import java.io.InputStream;

/** A file of the project for libGDX's parsers. It reads through a request, so that hot reload knows what an asset was made from. */
final class ProjectFile extends FileHandle {
    private final AssetRequest request;
    private final String path;

    ProjectFile(AssetRequest request) {
        this(request, request.location());
    }

    private ProjectFile(AssetRequest request, String path) {
        super(path);
        this.request = request;
        this.path = path;
    }

    /** Another file, by its path in the project. */
    ProjectFile at(String other) {
        return new ProjectFile(request, other);
    }

    private InputStream open() throws IOException {
        String toRoot = request.location().replaceAll("[^/]*/", "../").replaceFirst("[^/]*$", "");
        return request.openSibling(toRoot + path);
    }

    @Override
    public InputStream read() {
        try {
            return open();
        } catch (IOException failure) {
            throw new GdxRuntimeException(path + " cannot be read: " + failure, failure);
        }
    }

    @Override
    public boolean exists() {
        try {
            open().close();
            return true;
        } catch (IOException absent) {
            return false;
        }
    }

    @Override
    public String path() {
        return path;
    }

    /** Unknown. */
    @Override
    public long length() {
        return 0;
    }

    @Override
    public boolean isDirectory() {
        return false;
    }

    @Override
    public FileHandle child(String name) {
        return at(path.isEmpty() ? name : path + "/" + name);
    }

    @Override
    public FileHandle sibling(String name) {
        return parent().child(name);
    }

    /** Above the root it is a path that the request refuses. */
    @Override
    public FileHandle parent() {
        return path.isEmpty() || path.endsWith("..")
                ? child("..")
                : at(path.substring(0, Math.max(0, path.lastIndexOf('/'))));
    }
}
