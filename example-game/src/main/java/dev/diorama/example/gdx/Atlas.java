package dev.diorama.example.gdx;

import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import dev.diorama.asset.AssetKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A texture atlas with its regions indexed, since libGDX searches them one by one. */
final class Atlas {
    static final AssetKind<Atlas> KIND = new AssetKind<>("atlas");

    final TextureAtlas textures;
    private final Map<String, List<TextureRegion>> frames = new HashMap<>();

    Atlas(TextureAtlas textures) {
        this.textures = textures;
        for (TextureAtlas.AtlasRegion region : textures.getRegions()) {
            frames.computeIfAbsent(region.name, name -> new ArrayList<>()).add(region);
        }
    }

    /** One of the regions with a name, counting round and round; null if there is none. */
    @Nullable
    TextureRegion region(String name, int frame) {
        List<TextureRegion> named = frames.get(name);
        return named == null ? null : named.get(Math.floorMod(frame, named.size()));
    }
}
