package dev.diorama.scene;

import dev.diorama.core.Transform;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.world.World;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Where an instance of a prefab goes, and what is done to it first. Each method gives a changed copy. */
public final class Placement {
    private static final Placement AS_AUTHORED = new Placement(World.NONE, null, null, null, false, false, root -> {});

    final long parent;
    final @Nullable LoadedScene scene;
    final @Nullable String name;
    final @Nullable Transform pose;
    final boolean positionOnly;
    final boolean worldSpace;
    final LongConsumer initialiser;

    private Placement(
            long parent,
            @Nullable LoadedScene scene,
            @Nullable String name,
            @Nullable Transform pose,
            boolean positionOnly,
            boolean worldSpace,
            LongConsumer initialiser) {
        this.parent = parent;
        this.scene = scene;
        this.name = name;
        this.pose = pose;
        this.positionOnly = positionOnly;
        this.worldSpace = worldSpace;
        this.initialiser = initialiser;
    }

    /** A root of the primary scene, with the prefab's own name and pose. */
    public static Placement asAuthored() {
        return AS_AUTHORED;
    }

    /** At a position, with the prefab's own rotation and scale. */
    public static Placement at(float x, float y, float z) {
        return new Placement(World.NONE, null, null, Transform.at(x, y, z), true, false, AS_AUTHORED.initialiser);
    }

    /** With a whole pose. */
    public static Placement at(Transform pose) {
        return new Placement(World.NONE, null, null, pose, false, false, AS_AUTHORED.initialiser);
    }

    /** Under a parent, in the parent's scene. */
    public Placement under(long newParent) {
        return new Placement(newParent, null, name, pose, positionOnly, worldSpace, initialiser);
    }

    /** As a root of a scene other than the primary. */
    public Placement in(Scene owner) {
        return new Placement(World.NONE, LoadedScene.of(owner), name, pose, positionOnly, worldSpace, initialiser);
    }

    /** With the pose taken in world space rather than relative to the parent. */
    public Placement inWorldSpace() {
        return new Placement(parent, scene, name, pose, positionOnly, true, initialiser);
    }

    /** With another name for the root. */
    public Placement named(String newName) {
        return new Placement(parent, scene, newName, pose, positionOnly, worldSpace, initialiser);
    }

    /** With code that gets the placed root before any add hook runs. If it throws, no instance is left. */
    public Placement initialisedBy(LongConsumer code) {
        return new Placement(parent, scene, name, pose, positionOnly, worldSpace, code);
    }
}
