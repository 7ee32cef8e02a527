package dev.diorama.example;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import dev.diorama.example.gdx.PlayScreen;
import dev.diorama.example.gdx.Window;
import dev.diorama.gdx.GdxFiles;
import dev.diorama.scene.SceneManager;
import dev.diorama.tiled.TiledLevel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Plays the walkthrough in a real window, and leaves the frames that it checks in {@code target/frames}. */
@EnabledIfSystemProperty(named = "window", matches = "true", disabledReason = "it opens a window; pass -Dwindow")
class WindowIT {
    private final List<String> told = new ArrayList<>();
    private final List<Integer> liveTextures = new ArrayList<>();
    private Frame marsh;
    private Frame paused;
    private Frame faded;

    private record Frame(int colours, double brightness, int heart) {}

    @Test
    void theWalkthroughIsDrawnAndEachAtlasGoesWithItsScenes(@TempDir Path saves) throws IOException {
        Window.open(() -> new PlayScreen(new GdxFiles("lantern"), saves) {
            @Override
            public void render(float seconds) {
                super.render(0);
                play(this);
                Gdx.app.exit();
            }
        });

        assertThat(told).containsExactlyElementsIn(GameTest.story()).inOrder();
        assertThat(marsh.colours()).isGreaterThan(1000);
        assertThat(marsh.heart()).isEqualTo(0xf0586c);
        assertThat(paused.brightness()).isLessThan(marsh.brightness() * 0.7);
        assertThat(faded.colours()).isEqualTo(1);
        assertThat(Set.copyOf(liveTextures)).containsExactly(2);
    }

    @Test
    void aTiledLevelIsDrawnFromThePackage(@TempDir Path saves) {
        List<Frame> frames = new ArrayList<>();
        Window.open(() -> new PlayScreen(new GdxFiles("lantern"), saves) {
            @Override
            public void render(float seconds) {
                SceneManager scenes = session().scenes();
                scenes.loadNow("cellar");
                super.render(0);
                frames.add(capture(this, "cellar"));
                scenes.world().remove(scenes.graph().findByName("cellar"), TiledLevel.class);
                frames.add(capture(this, "cellar without tiles"));
                Gdx.app.exit();
            }
        });

        assertThat(frames.get(0).colours()).isGreaterThan(2 * frames.get(1).colours());
    }

    private void play(PlayScreen screen) {
        SceneManager scenes = screen.session().scenes();
        scenes.systems().group("watch").runWhilePaused().add((world, dt) -> {
            if (faded == null && scenes.overlay().opacity() == 1) {
                faded = capture(screen, "fade");
            }
        });
        Walkthrough walkthrough = new Walkthrough(screen.session().game(), line -> {
            told.add(line);
            if (line.startsWith("Across the marsh")) {
                marsh = capture(screen, "marsh");
            } else if (line.startsWith("Paused")) {
                paused = capture(screen, "paused");
            } else if (line.startsWith("Through a door")) {
                liveTextures.add(textureCount());
            }
        });
        walkthrough.playToSave();
        walkthrough.playFromSave();
    }

    /** Those that OpenGL holds, less the one that the lights are drawn to. */
    private static int textureCount() {
        return (int) IntStream.range(1, 100).filter(Gdx.gl::glIsTexture).count() - 1;
    }

    private static Frame capture(PlayScreen screen, String name) {
        screen.draw(0);
        int width = Gdx.graphics.getBackBufferWidth();
        int height = Gdx.graphics.getBackBufferHeight();
        Pixmap pixels = Pixmap.createFromFrameBuffer(0, 0, width, height);
        PixmapIO.writePNG(Gdx.files.local("target/frames/" + name + ".png"), pixels, 1, true);
        int[] rgb = IntStream.range(0, width * height)
                .map(at -> pixels.getPixel(at % width, at / width) >>> 8)
                .toArray();
        pixels.dispose();
        // The middle heart is 10.2 tiles left of the centre and 5.9 above it.
        int x = (int) (width * (0.5 - 10.2 / 24));
        int y = (int) (height * (0.5 + 5.9 / 13.5));
        return new Frame(
                (int) IntStream.of(rgb).distinct().count(),
                IntStream.of(rgb).map(colour -> colour >> 8 & 0xff).average().orElseThrow(),
                rgb[y * width + x]);
    }
}
