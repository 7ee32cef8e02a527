package dev.diorama.example.gdx;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.files.FileHandleStream;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureAtlas.TextureAtlasData;
import dev.diorama.asset.AssetDependencies;
import dev.diorama.asset.AssetLoader;
import dev.diorama.asset.AssetRequest;
import java.io.IOException;
import java.io.InputStream;

/** Decodes an atlas of one page on a worker, uploads it on the GL thread, and frees it when no scene needs it. */
// docs:begin game-atlas
final class AtlasLoader implements AssetLoader<AtlasLoader.Decoded, Atlas> {
    record Decoded(TextureAtlasData layout, Pixmap pixels) {}

    @Override
    public Decoded read(AssetRequest request) throws IOException {
        InputStream text = request.open();
        FileHandle file = new FileHandleStream(request.location()) {
            @Override
            public InputStream read() {
                return text;
            }
        };
        TextureAtlasData layout = new TextureAtlasData(file, new FileHandle(""), false);
        if (layout.getPages().size != 1) {
            throw new IOException("The atlas must have one page, and has " + layout.getPages().size + ".");
        }
        try (InputStream page = request.openSibling(layout.getPages().first().name)) {
            byte[] png = page.readAllBytes();
            return new Decoded(layout, new Pixmap(png, 0, png.length));
        }
    }

    @Override
    public Atlas upload(Decoded data, AssetDependencies dependencies) {
        try {
            data.layout().getPages().first().texture = new Texture(data.pixels());
            return new Atlas(new TextureAtlas(data.layout()));
        } finally {
            discard(data);
        }
    }

    @Override
    public void discard(Decoded data) {
        data.pixels().dispose();
    }

    @Override
    public void dispose(Atlas atlas) {
        atlas.textures.dispose();
    }
}
// docs:end game-atlas
