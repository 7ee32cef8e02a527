package dev.diorama.example.gdx;

import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.renderers.OrthogonalTiledMapRenderer;
import dev.diorama.annotations.Each;
import dev.diorama.example.traits.HudView;
import dev.diorama.example.traits.LabelView;
import dev.diorama.example.traits.LightView;
import dev.diorama.example.traits.MenuView;
import dev.diorama.example.traits.Sprite;
import dev.diorama.example.traits.SpriteView;
import dev.diorama.example.traits.TilesView;
import dev.diorama.gdx.GdxAssets;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.scene.SceneManager;
import dev.diorama.tiled.TiledLevelView;
import dev.diorama.trait.AssetLookup;
import dev.diorama.world.Query;
import dev.diorama.world.World;
import java.util.List;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Draws each kind of trait into a batch. What has no atlas or no such region is left out. */
final class Painter {
    private static final float PIXEL = 1 / 16f;
    private static final float FRAMES_PER_SECOND = 8;
    /** How far below its entity a standing sprite begins. */
    private static final float FOOTING = 0.4f;

    private static final int GLYPH_PIXELS = 8;
    private static final int ADVANCE_PIXELS = 6;
    private static final int GLYPHS_PER_ROW = 16;

    float seconds;

    private final SpriteBatch batch;
    private final World world;
    private final SceneGraph graph;
    private final AssetLookup<TextureAtlas> atlases;
    private final AssetLookup<TiledMap> maps;
    private final Frames frames = new Frames();
    private final OrthogonalTiledMapRenderer tileRenderer;
    private final Query sprites;
    private final Vector3f position = new Vector3f();
    private final Vector3f scale = new Vector3f();
    private final TextureRegion glyph = new TextureRegion();

    Painter(SceneManager scenes, SpriteBatch batch) {
        this.batch = batch;
        world = scenes.world();
        graph = scenes.graph();
        atlases = scenes.assets().lookup(GdxAssets.ATLAS);
        maps = scenes.assets().lookup(GdxAssets.TILED_MAP);
        tileRenderer = new OrthogonalTiledMapRenderer(new TiledMap(), PIXEL, batch);
        sprites = world.query(Sprite.class);
    }

    /** The regions named by each symbol and a suffix, this many tiles to the north. */
    @Each
    void tiles(TilesView tiles, WorldPose pose, String suffix, int lift) {
        TextureAtlas atlas = tiles.atlas(atlases);
        List<String> rows = tiles.rows();
        for (int row = 0; atlas != null && row < rows.size(); row++) {
            for (int column = 0; column < rows.get(row).length(); column++) {
                int variant = (column * 73_856_093 ^ row * 19_349_663) >>> 8;
                TextureRegion region = frames.of(atlas, rows.get(row).charAt(column) + suffix, variant);
                if (region != null) {
                    batch.draw(region, pose.x() + column, pose.y() + rows.size() - 1 - row + lift, 1, 1);
                }
            }
        }
    }

    @Each
    void map(TiledLevelView level, OrthographicCamera camera) {
        TiledMap map = level.map(maps);
        if (map != null) {
            tileRenderer.setView(camera);
            tileRenderer.renderTileLayer((TiledMapTileLayer) map.getLayers().get("Ground"));
        }
    }

    // docs:begin game-draw
    void sprites() {
        sprites.forEachSorted(this::depth, this::sprite);
    }

    private double depth(long entity) {
        return SpriteView.of(world, entity).flat()
                ? Double.NEGATIVE_INFINITY
                : -graph.worldPosition(entity, position).y;
    }

    private void sprite(long entity) {
        SpriteView sprite = SpriteView.of(world, entity);
        TextureRegion region = frames.of(sprite.atlas(atlases), sprite.region(), (int) (seconds * FRAMES_PER_SECOND));
        if (region != null) {
            graph.worldPosition(entity, position);
            graph.worldScale(entity, scale).mul(PIXEL);
            float width = region.getRegionWidth() * (sprite.mirrored() ? -scale.x : scale.x);
            float height = region.getRegionHeight() * scale.y;
            batch.draw(region, position.x - width / 2, position.y + position.z - FOOTING, width, height);
        }
    }
    // docs:end game-draw

    @Each
    void light(LightView light, WorldPose pose) {
        float radius = light.radius() * (1 + 0.025f * (float) Math.sin(9 * seconds + pose.x()));
        shape("glow", light.color(), 1, pose.x(), pose.y() + pose.z(), radius);
    }

    @Each
    void backdrop(MenuView menu) {
        shape("white", 0x080610, menu.dim(), 0, 0, 100);
    }

    @Each
    void label(LabelView label, WorldPose pose) {
        TextureRegion font = hudRegion("font");
        String text = label.text();
        float size = GLYPH_PIXELS * PIXEL * pose.scaleX();
        float advance = ADVANCE_PIXELS * PIXEL * pose.scaleX();
        float left = pose.x() - advance * text.length() / 2;
        tint(label.color(), 1);
        for (int at = 0; font != null && at < text.length(); at++) {
            int index = (text.charAt(at) >= ' ' && text.charAt(at) <= '~' ? text.charAt(at) : '?') - ' ';
            int x = index % GLYPHS_PER_ROW * GLYPH_PIXELS;
            glyph.setRegion(font, x, index / GLYPHS_PER_ROW * GLYPH_PIXELS, GLYPH_PIXELS, GLYPH_PIXELS);
            batch.draw(glyph, left + at * advance, pose.y() - size / 2, size, size);
        }
    }

    private void shape(String name, int rgb, float opacity, float x, float y, float radius) {
        TextureRegion region = hudRegion(name);
        if (region != null) {
            tint(rgb, opacity);
            batch.draw(region, x - radius, y - radius, 2 * radius, 2 * radius);
        }
    }

    private @Nullable TextureRegion hudRegion(String name) {
        HudView hud = HudView.find(world);
        return hud == null ? null : frames.of(hud.atlas(atlases), name, 0);
    }

    private void tint(int rgb, float opacity) {
        batch.setColor((rgb >> 16 & 0xff) / 255f, (rgb >> 8 & 0xff) / 255f, (rgb & 0xff) / 255f, opacity);
    }
}
