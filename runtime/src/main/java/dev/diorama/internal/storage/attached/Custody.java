package dev.diorama.internal.storage.attached;

/** The rules by which a change of parent takes an entity to another scene. */
public interface Custody {
    /** The scene that a child belongs to once it is under a parent, or 0. Its present one if it may not move. */
    Owner destinationOf(long child, long parent);

    /** Gives a subtree to another scene. The caller then gives its root a parent there, or none. */
    void handOver(long root, Owner scene);
}
