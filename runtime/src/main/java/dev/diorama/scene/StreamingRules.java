package dev.diorama.scene;

/**
 * When cells come and go. Distances are from the focus to a cell's edge.
 *
 * @param loadRadius within this a cell is wanted
 * @param unloadRadius a cell stays until beyond this, so that a border causes no thrashing. At least the load radius.
 * @param policy what happens to a cell that is out of range
 * @param plane which coordinates of a focus entity count
 */
public record StreamingRules(float loadRadius, float unloadRadius, Policy policy, Plane plane) {
    /** What happens to a cell that is out of range. */
    public enum Policy {
        /** It leaves the world. */
        UNLOAD,
        /** It sleeps, and wakes at once on return. */
        SLEEP
    }

    /** The plane that cells lie in. */
    public enum Plane {
        /** A 2D game's. */
        XY,
        /** A 3D game's ground. */
        XZ
    }

    /** Raises the unload radius to the load radius. */
    public StreamingRules {
        unloadRadius = Math.max(loadRadius, unloadRadius);
    }

    /** Rules that unload, in the XY plane. */
    public StreamingRules(float loadRadius, float unloadRadius) {
        this(loadRadius, unloadRadius, Policy.UNLOAD, Plane.XY);
    }

    /** These rules with another policy. */
    public StreamingRules with(Policy other) {
        return new StreamingRules(loadRadius, unloadRadius, other, plane);
    }

    /** These rules in another plane. */
    public StreamingRules with(Plane other) {
        return new StreamingRules(loadRadius, unloadRadius, policy, other);
    }

    /** The decision, as a pure function: whether a cell should be in range, given whether it was. */
    public boolean wants(Cell cell, float focusX, float focusY, boolean inRange) {
        double dx = cell.x() - (double) focusX;
        double dy = cell.y() - (double) focusY;
        return Math.sqrt(dx * dx + dy * dy) - cell.radius() <= (inRange ? unloadRadius : loadRadius);
    }
}
