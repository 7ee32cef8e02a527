package dev.diorama.example.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import dev.diorama.annotations.Each;
import dev.diorama.example.traits.CameraView;
import dev.diorama.example.traits.LevelView;
import dev.diorama.gdx.FadeRenderer;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.World;

/** A frame's passes: the lights, the scenery multiplied by them, the HUD, and the fade. */
final class Renderer implements AutoCloseable {
    private final SpriteBatch batch = new SpriteBatch();
    private final FrameBuffer lights = new FrameBuffer(Pixmap.Format.RGBA8888, 192, 108, false);
    private final FitViewport viewport = new FitViewport(1, 1);
    private final FadeRenderer fade = new FadeRenderer();
    private final Color ambient = new Color();
    private final SceneManager scenes;
    private final World world;
    private final Painter painter;

    Renderer(SceneManager scenes) {
        this.scenes = scenes;
        world = scenes.world();
        painter = new Painter(scenes, batch);
    }

    void draw(float seconds) {
        painter.seconds += seconds;
        ScreenUtils.clear(Color.BLACK);
        RendererLoops.look(world, this);
    }

    @Each
    void look(CameraView camera, WorldPose eye) {
        LevelView level = LevelView.find(world);
        viewport.setWorldSize(camera.width(), camera.height());
        viewport.update(Gdx.graphics.getWidth(), Gdx.graphics.getHeight());

        lights.begin();
        ScreenUtils.clear(level == null ? Color.GRAY : ambient.set(level.ambient() << 8 | 0xff));
        begin(eye.x(), eye.y(), GL20.GL_SRC_ALPHA, GL20.GL_ONE);
        PainterLoops.light(world, painter);
        batch.end();
        lights.end();

        viewport.apply();
        begin(eye.x(), eye.y(), GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA);
        PainterLoops.map(world, painter, (OrthographicCamera) viewport.getCamera());
        PainterLoops.tiles(world, painter, "", 0);
        painter.sprites();
        PainterLoops.tiles(world, painter, "^", 1);
        batch.end();

        // Twice the product, so that light can brighten as well as darken.
        begin(0, 0, GL20.GL_DST_COLOR, GL20.GL_SRC_COLOR);
        float width = camera.width();
        float height = camera.height();
        batch.draw(lights.getColorBufferTexture(), -width / 2, height / 2, width, -height);
        batch.end();

        begin(0, 0, GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA);
        PainterLoops.backdrop(world, painter);
        PainterLoops.label(world, painter);
        batch.end();
        fade.draw(scenes.overlay());
    }

    private void begin(float x, float y, int sourceFactor, int destinationFactor) {
        viewport.getCamera().position.set(x, y, 0);
        viewport.getCamera().update();
        batch.setProjectionMatrix(viewport.getCamera().combined);
        batch.setBlendFunction(sourceFactor, destinationFactor);
        batch.setColor(Color.WHITE);
        batch.begin();
    }

    @Override
    public void close() {
        fade.dispose();
        lights.dispose();
        batch.dispose();
    }
}
