package dev.diorama.spi;

/** What the world owns about the entities behind a run of rows. For generated code. */
public interface EntityRows {
    /** The generation of each row's latest entity. Not a copy. */
    int[] generations();

    /** One bit per row whose latest entity is alive. Not a copy. */
    long[] alive();

    /** Tells when these rows have left the world all at once. */
    Lease lease();

    /** The entity's own switch, whatever its ancestors say. */
    boolean isActive(int row);

    /** The entity's parent, or 0. */
    long parentId(int row);

    /** The entity's guid. */
    String guid(int row);

    /** The guid of the scene that owns the entity; empty for the primary scene. */
    String sourceScene(int row);

    /** What each reference that the game writes into the row must pass through. It is good until the next call. */
    ReferenceMapper referencesWritten(int row);

    /** What a handle stands for now: a waiting one whose target has arrived is that entity. */
    long resolve(long handle);

    /** Has the world look at the row's references before it next says who refers to an entity. */
    void reindex(int row);

    /**
     * Drops what the entity's file held for a field that could not take it.
     *
     * @param field the saved names from the trait down, joined by dots
     * @param inItems whether that includes what the items of a list could not take
     */
    void forgetKept(int row, String trait, String field, boolean inItems);
}
