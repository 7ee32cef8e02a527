package dev.diorama.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import dev.diorama.scene.Overlay;

/** Draws a scene manager's fade. Make it and dispose of it on the GL thread. */
public final class FadeRenderer implements Disposable {
    private final ShapeRenderer shapes = new ShapeRenderer(16);

    /** One that is ready to draw. */
    public FadeRenderer() {
        shapes.setProjectionMatrix(new Matrix4());
    }

    /** Covers the current viewport. Call it last in a frame, outside any batch. */
    public void draw(Overlay overlay) {
        if (overlay.opacity() > 0) {
            Gdx.gl.glEnable(GL20.GL_BLEND);
            Gdx.gl.glBlendFunc(GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA);
            shapes.begin(ShapeRenderer.ShapeType.Filled);
            shapes.getColor().set(overlay.rgb() << 8).a = overlay.opacity();
            shapes.rect(-1, -1, 2, 2);
            shapes.end();
            Gdx.gl.glDisable(GL20.GL_BLEND);
        }
    }

    @Override
    public void dispose() {
        shapes.dispose();
    }
}
