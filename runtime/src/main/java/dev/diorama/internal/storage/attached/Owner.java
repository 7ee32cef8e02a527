package dev.diorama.internal.storage.attached;

import dev.diorama.internal.storage.identity.GuidTable;

/** A scene as the world sees it: what its entities belong to and are dropped with. */
public final class Owner {
    /** The scene's guid. A file may give it last, so the reader fills it in. */
    public String guid;

    public boolean asleep;

    /** The guids that the scene's file brought. Nothing changes it after the scene joins, so workers may read it. */
    public final GuidTable guids = new GuidTable();

    public Owner(String guid) {
        this.guid = guid;
    }
}
