package dev.diorama.scene;

/**
 * An additive scene with a place in the world.
 *
 * @param scene its name or guid
 * @param x its centre
 * @param y its centre: along Y in a 2D game, along Z on a ground plane
 * @param radius from its centre to its edge
 * @param remembersChanges whether its state is kept while it is unloaded
 */
public record Cell(String scene, float x, float y, float radius, boolean remembersChanges) {
    /** A cell that loads from its file every time. */
    public Cell(String scene, float x, float y, float radius) {
        this(scene, x, y, radius, false);
    }

    /** This cell, remembering its changes. */
    public Cell remembering() {
        return new Cell(scene, x, y, radius, true);
    }
}
