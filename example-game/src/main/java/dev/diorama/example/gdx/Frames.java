package dev.diorama.example.gdx;

import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Finds an atlas's regions by name without searching it. Regions of one name are the frames of an animation. */
final class Frames {
    private final Map<TextureAtlas, Map<String, List<TextureRegion>>> atlases = new WeakHashMap<>();

    @Nullable
    TextureRegion of(@Nullable TextureAtlas atlas, String name, int frame) {
        List<TextureRegion> named = atlas == null
                ? null
                : atlases.computeIfAbsent(atlas, Frames::byName).get(name);
        return named == null ? null : named.get(Math.floorMod(frame, named.size()));
    }

    private static Map<String, List<TextureRegion>> byName(TextureAtlas atlas) {
        Map<String, List<TextureRegion>> frames = new HashMap<>();
        for (TextureAtlas.AtlasRegion region : atlas.getRegions()) {
            frames.computeIfAbsent(region.name, name -> new ArrayList<>()).add(region);
        }
        return frames;
    }
}
