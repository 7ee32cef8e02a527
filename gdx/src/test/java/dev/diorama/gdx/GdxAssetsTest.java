package dev.diorama.gdx;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Audio;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3FileHandle;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.diorama.asset.AssetHandle;
import dev.diorama.asset.AssetKind;
import dev.diorama.asset.AssetSource;
import dev.diorama.problem.Problem;
import dev.diorama.scene.Fade;
import dev.diorama.scene.SceneManager;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "window", matches = "true", disabledReason = "it opens a window; pass -Dwindow")
class GdxAssetsTest {
    @TempDir
    Path root;

    private final List<Problem> problems = new ArrayList<>();
    private SceneManager scenes;

    private void inWindow(Runnable test) {
        Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
        config.setWindowedMode(64, 64);
        config.disableAudio(true);
        new Lwjgl3Application(
                new ApplicationAdapter() {
                    @Override
                    public void create() {
                        scenes = GdxAssets.builder(AssetSource.folder(root))
                                .problems(problems::add)
                                .build();
                        try {
                            test.run();
                        } finally {
                            scenes.close();
                        }
                        assertThat(IntStream.range(1, 100)
                                        .filter(Gdx.gl::glIsTexture)
                                        .count())
                                .isEqualTo(0);
                        Gdx.app.exit();
                    }
                },
                config);
    }

    private void write(String path, String text) {
        new FileHandle(root.resolve(path).toFile()).writeString(text.replace('\'', '"'), false, "UTF-8");
    }

    private void paint(String path, Color colour) {
        Pixmap pixels = new Pixmap(16, 16, Pixmap.Format.RGBA8888);
        pixels.setColor(colour);
        pixels.fill();
        PixmapIO.writePNG(new FileHandle(root.resolve(path).toFile()), pixels);
        pixels.dispose();
    }

    private <A> AssetHandle<A> request(AssetKind<A> kind, String path) {
        write(path + ".meta.json", "{'id':'" + path.replace('/', '-') + "'}");
        return scenes.assets().load(kind, path.replace('/', '-'));
    }

    private <A> A load(AssetKind<A> kind, String path) {
        return scenes.await(request(kind, path).loaded());
    }

    private static Color onScreen() {
        Pixmap pixel = Pixmap.createFromFrameBuffer(32, 32, 1, 1);
        Color colour = new Color(pixel.getPixel(0, 0) | 0xff);
        pixel.dispose();
        return colour;
    }

    private static Color colourOf(Texture texture) {
        SpriteBatch batch = new SpriteBatch();
        ScreenUtils.clear(Color.BLACK);
        batch.begin();
        batch.draw(texture, 0, 0, 64, 64);
        batch.end();
        batch.dispose();
        return onScreen();
    }

    private static Texture firstTile(TiledMap map) {
        return ((TiledMapTileLayer) map.getLayers().get("Ground"))
                .getCell(0, 0)
                .getTile()
                .getTextureRegion()
                .getTexture();
    }

    @Test
    void texturesOfEveryKindLoadAndSurviveALostContext() {
        inWindow(() -> {
            paint("art/red.png", Color.RED);
            paint("art/pages/blue.png", Color.BLUE);
            write("art/all.atlas", """
                    red.png
                    size:16,16
                    filter:MipMapLinearLinear,Linear
                    a
                    bounds:0,0,16,16

                    pages/blue.png
                    size:16,16
                    b
                    bounds:0,0,16,16
                    """);
            write("art/small.fnt", """
                    info padding=0,0,0,0 spacing=1,1
                    common lineHeight=8 base=8 scaleW=16 scaleH=16 pages=1
                    page id=0 file='red.png'
                    chars count=1
                    char id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0
                    """);
            write(
                    "art/set.tsx",
                    "<tileset name='set' tilewidth='16' tileheight='16'><image source='pages/blue.png'/><tile id='0'>"
                            + "<properties><property name='tint' type='color' value=''/><property name='Health' type='class' propertytype='Health'/></properties></tile></tileset>");
            write(
                    "maps/one.tmx",
                    "<map class='Level' width='1' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1' source='../art/set.tsx'/>"
                            + "<layer name='Ground' width='1' height='1'><data encoding='csv'>1</data></layer>"
                            + "<objectgroup><object id='1' template='unread.tx'/></objectgroup></map>");
            write(
                    "maps/one.tmj",
                    "{'class':'Level','width':1,'height':1,'tilewidth':16,'tileheight':16,'properties':[{'name':'c','type':'color','value':''},{'name':'H','type':'class','value':{}}],"
                            + "'tilesets':[{'firstgid':1,'name':'s','tilewidth':16,'tileheight':16,'image':'../art/red.png'}],"
                            + "'layers':[{'type':'tilelayer','name':'Ground','width':1,'height':1,'data':[1]},"
                            + "{'type':'objectgroup','name':'Things','objects':[{'id':1,'template':'unread.tj'}]}]}");
            TextureAtlas atlas = load(GdxAssets.ATLAS, "art/all.atlas");
            List<Texture> textures = List.of(
                    load(GdxAssets.TEXTURE, "art/red.png"),
                    atlas.findRegion("a").getTexture(),
                    atlas.findRegion("b").getTexture(),
                    load(GdxAssets.FONT, "art/small.fnt").getRegion().getTexture(),
                    firstTile(load(GdxAssets.TILED_MAP, "maps/one.tmx")),
                    firstTile(load(GdxAssets.TILED_MAP, "maps/one.tmj")));
            assertThat(textures.get(1).getTextureData().useMipMaps()).isTrue();
            assertThat(textures.get(1).getMinFilter()).isEqualTo(TextureFilter.MipMapLinearLinear);

            textures.forEach(texture -> Gdx.gl.glDeleteTexture(texture.getTextureObjectHandle()));
            Texture.invalidateAllTextures(Gdx.app);

            assertThat(textures.stream().map(GdxAssetsTest::colourOf))
                    .containsExactly(Color.RED, Color.RED, Color.BLUE, Color.RED, Color.BLUE, Color.RED)
                    .inOrder();
            assertThat(problems).isEmpty();
        });
    }

    @Test
    void anAtlasFollowsItsPageAndOneThatLacksAPageHoldsNoTexture() {
        inWindow(() -> {
            paint("page.png", Color.RED);
            write("good.atlas", "page.png\na\nbounds:0,0,16,16\n");
            write("bad.atlas", "page.png\na\nbounds:0,0,16,16\n\ngone.png\nb\nbounds:0,0,16,16\n");
            AssetHandle<TextureAtlas> good = request(GdxAssets.ATLAS, "good.atlas");
            scenes.await(good.loaded());
            paint("page.png", Color.BLUE);
            scenes.await(scenes.assets().reload("page.png"));

            assertThat(colourOf(good.get().findRegion("a").getTexture())).isEqualTo(Color.BLUE);
            assertThat(assertThrows(RuntimeException.class, () -> load(GdxAssets.ATLAS, "bad.atlas")))
                    .hasMessageThat()
                    .contains("gone.png");
            assertThat(Texture.getNumManagedTextures()).isEqualTo(1);
        });
    }

    @Test
    void soundsAndMusicAreMadeFromHandlesOfTheBackend() {
        inWindow(() -> {
            List<String> made = new CopyOnWriteArrayList<>();
            Audio silent = Gdx.audio;
            Gdx.audio = (Audio) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Audio.class}, (proxy, method, arguments) -> {
                        if (arguments != null && arguments[0] instanceof Lwjgl3FileHandle file) {
                            made.add(method.getName() + " " + file.readString());
                        }
                        return method.invoke(silent, arguments);
                    });
            write("step.wav", "tap");
            write("theme.ogg", "tune");
            load(GdxAssets.SOUND, "step.wav");
            load(GdxAssets.MUSIC, "theme.ogg");

            assertThat(made).containsExactly("newSound tap", "newMusic tune");
        });
    }

    @Test
    void theFadeCoversTheScreen() {
        inWindow(() -> {
            write("scenes/next.scene.json", "{'version':12,'entities':[]}");
            FadeRenderer fade = new FadeRenderer();
            Set<Color> seen = new HashSet<>();
            scenes.switchTo("next", Fade.black().through(0xff0000).lasting(0.4f));
            do {
                scenes.update(0.05f);
                ScreenUtils.clear(Color.BLUE);
                fade.draw(scenes.overlay());
                seen.add(onScreen());
            } while (scenes.overlay().isTransitioning());
            fade.dispose();

            assertThat(seen).containsAtLeast(Color.RED, Color.BLUE);
            assertThat(seen.size()).isGreaterThan(3);
        });
    }
}
