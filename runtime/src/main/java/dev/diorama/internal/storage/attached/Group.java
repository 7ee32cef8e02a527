package dev.diorama.internal.storage.attached;

/** Entities that were made together and derive their guids from the first: a prefab instance. Immutable. */
public interface Group {
    /** The members, root first. Some may be dead. Not a copy. */
    long[] members();

    /** The guid of a member other than the root. */
    String guidOf(int member, String rootGuid);

    /** The same kind of group over other entities. */
    Group over(long[] members);
}
