package dev.diorama.gdx;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.graphics.glutils.KTXTextureData;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The images of one asset: decoded on a worker, and made into textures on the GL thread. */
final class Pictures {
    private final TextureFilter shrunk;
    private final TextureFilter enlarged;
    private final Map<String, TextureData> decoded = new HashMap<>();
    private final Map<String, Texture> textures = new HashMap<>();

    Pictures(TextureFilter shrunk, TextureFilter enlarged) {
        this.shrunk = shrunk;
        this.enlarged = enlarged;
    }

    void decode(FileHandle file) {
        decode(file, null, shrunk.isMipMap());
    }

    void decode(FileHandle file, Pixmap.@Nullable Format format, boolean hasMipmaps) {
        if (!decoded.containsKey(file.path())) {
            TextureData data = TextureData.Factory.loadFromFile(file, format, hasMipmaps);
            if (!data.isPrepared()) {
                data.prepare();
            }
            decoded.put(file.path(), data);
        }
    }

    Texture texture(String path) {
        return textures.computeIfAbsent(path, unmade -> {
            Texture texture = new Texture(Objects.requireNonNull(decoded.remove(path), path));
            texture.setFilter(shrunk, enlarged);
            return texture;
        });
    }

    Collection<Texture> textures() {
        return textures.values();
    }

    /** Frees the images that no texture was made of. */
    void discard() {
        for (TextureData data : decoded.values()) {
            if (data instanceof KTXTextureData compressed) {
                compressed.disposePreparedData();
            } else if (data.getType() == TextureData.TextureDataType.Pixmap) {
                data.consumePixmap().dispose();
            }
        }
        decoded.clear();
    }
}
