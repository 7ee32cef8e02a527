package dev.diorama.example.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.ScreenAdapter;
import dev.diorama.asset.AssetSource;
import dev.diorama.example.rules.Game;
import dev.diorama.gdx.GdxAssets;
import java.nio.file.Path;

/** The game in a window: keys in, a frame out. It is made on the GL thread, which is Diorama's game thread. */
public class PlayScreen extends ScreenAdapter {
    private final Session session;
    private final Renderer renderer;

    /** Loads the first level of a project. */
    public PlayScreen(AssetSource project, Path saveFolder) {
        session = Session.start(GdxAssets.builder(project), saveFolder);
        renderer = new Renderer(session.scenes());
    }

    /** What is being played. */
    public final Session session() {
        return session;
    }

    @Override
    public void render(float seconds) {
        readKeys(session.game());
        session.scenes().update(seconds);
        draw(seconds);
    }

    /** Draws the world as it stands, with animations moved on by this long. */
    public final void draw(float seconds) {
        renderer.draw(seconds);
    }

    private static void readKeys(Game game) {
        game.steer(held(Keys.RIGHT, Keys.D) - held(Keys.LEFT, Keys.A), held(Keys.UP, Keys.W) - held(Keys.DOWN, Keys.S));
        game.setRewinding(Gdx.input.isKeyPressed(Keys.Z));
        if (Gdx.input.isKeyJustPressed(Keys.SPACE)) {
            game.flash();
        }
        if (game.scenes().overlay().isTransitioning()) {
            return;
        }
        if (Gdx.input.isKeyJustPressed(Keys.ESCAPE)) {
            game.togglePause();
        } else if (Gdx.input.isKeyJustPressed(Keys.F5)) {
            var unused = game.quickSave();
        } else if (Gdx.input.isKeyJustPressed(Keys.F9)) {
            var unused = game.quickLoad();
        } else if (game.isStopped() && Gdx.input.isKeyJustPressed(Keys.R)) {
            var unused = game.restart();
        } else if (game.isStopped() && Gdx.input.isKeyJustPressed(Keys.Q)) {
            Gdx.app.exit();
        }
    }

    private static int held(int key, int otherKey) {
        return Gdx.input.isKeyPressed(key) || Gdx.input.isKeyPressed(otherKey) ? 1 : 0;
    }

    /** libGDX calls this, and not {@code dispose}, when the window closes. */
    @Override
    public void hide() {
        renderer.close();
        session.close();
    }
}
