package dev.diorama.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.audio.Music;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.utils.Array;
import dev.diorama.asset.AssetKind;
import dev.diorama.asset.AssetSource;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.SceneManagerBuilder;
import java.util.function.Supplier;

/** libGDX's assets as Diorama's. Their textures are managed, so libGDX reads them again when the GL context is lost. */
public final class GdxAssets {
    /** For {@code @AssetRef("texture")}. */
    public static final AssetKind<Texture> TEXTURE = new AssetKind<>("texture");

    /** For {@code @AssetRef("atlas")}. Each page has the filters and mipmaps that the atlas gives it. */
    public static final AssetKind<TextureAtlas> ATLAS = new AssetKind<>("atlas");

    /** For {@code @AssetRef("font")}: a {@code .fnt} file. */
    public static final AssetKind<BitmapFont> FONT = new AssetKind<>("font");

    /** For {@code @AssetRef("sound")}. */
    public static final AssetKind<Sound> SOUND = new AssetKind<>("sound");

    /** For {@code @AssetRef("music")}. */
    public static final AssetKind<Music> MUSIC = new AssetKind<>("music");

    /** For {@code @AssetRef("tiledmap")}: a map's tiles and images, without its objects. */
    public static final AssetKind<TiledMap> TILED_MAP = new AssetKind<>("tiledmap");

    private GdxAssets() {}

    /** A builder with a loader for each of these kinds. Textures keep their pixels sharp. */
    public static SceneManagerBuilder builder(AssetSource project) {
        return builder(project, TextureFilter.Nearest, TextureFilter.Nearest);
    }

    /** The same with other filters for textures, fonts and maps. They get mipmaps if {@code shrunk} uses those. */
    public static SceneManagerBuilder builder(AssetSource project, TextureFilter shrunk, TextureFilter enlarged) {
        return SceneManager.builder(project)
                .loader(TEXTURE, new TexturedLoader<>(shrunk, enlarged, GdxAssets::texture))
                .loader(ATLAS, new TexturedLoader<>(shrunk, enlarged, GdxAssets::atlas))
                .loader(FONT, new TexturedLoader<>(shrunk, enlarged, GdxAssets::font))
                .loader(TILED_MAP, new TexturedLoader<>(shrunk, enlarged, TileLayers::read))
                .loader(SOUND, new AudioLoader<>(project, file -> Gdx.audio.newSound(file)))
                .loader(MUSIC, new AudioLoader<>(project, file -> Gdx.audio.newMusic(file)));
    }

    private static Supplier<Texture> texture(FileHandle file, Pictures pictures) {
        pictures.decode(file);
        return () -> pictures.texture(file.path());
    }

    private static Supplier<TextureAtlas> atlas(FileHandle file, Pictures pictures) {
        TextureAtlas.TextureAtlasData layout = new TextureAtlas.TextureAtlasData(file, file.parent(), false);
        for (TextureAtlas.TextureAtlasData.Page page : layout.getPages()) {
            pictures.decode(page.textureFile, page.format, page.useMipMaps);
        }
        return () -> {
            for (TextureAtlas.TextureAtlasData.Page page : layout.getPages()) {
                page.texture = pictures.texture(page.textureFile.path());
            }
            return new TextureAtlas(layout);
        };
    }

    private static Supplier<BitmapFont> font(FileHandle file, Pictures pictures) {
        BitmapFont.BitmapFontData data = new BitmapFont.BitmapFontData(file, false);
        for (String page : data.imagePaths) {
            pictures.decode(((ProjectFile) file).at(page));
        }
        return () -> {
            Array<TextureRegion> pages = new Array<>();
            for (String page : data.imagePaths) {
                pages.add(new TextureRegion(pictures.texture(page)));
            }
            BitmapFont font = new BitmapFont(data, pages, true);
            font.setOwnsTexture(true);
            return font;
        };
    }
}
