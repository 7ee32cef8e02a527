package dev.diorama.internal.write;

import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import java.util.Set;

/** How a scene file names entities: by guid. A prefab overrides this to name its rows by localId. */
public class ReferenceNames {
    public final Storage storage;
    private final Set<Long> unsaved;

    /** {@code unsaved} are the entities that no file will hold. */
    public ReferenceNames(Storage storage, Set<Long> unsaved) {
        this.storage = storage;
        this.unsaved = unsaved;
    }

    /** A stored reference. One to an entity that can never be loaded again is none. */
    public Object of(long stored) {
        if (stored < 0) {
            return storage.references.target(stored).toString();
        }
        Guid guid = storage.guids.ofIfAlive(stored);
        if (guid == null || (!unsaved.isEmpty() && unsaved.contains(stored) && !storage.guids.isChosen(stored))) {
            return "";
        }
        return guid.toString();
    }

    public Object parentOf(long entity) {
        String kept = PreservedData.of(storage, entity).parent;
        return kept != null ? kept : of(storage.parentLinks.parentOf(entity));
    }

    /** What an entry gives as its own guid. */
    public String identityOf(long entity) {
        return storage.guids.of(entity).toString();
    }

    /** Whether this is a prefab's file, whose nested rows have no identity or traits of their own. */
    public boolean isForPrefab() {
        return false;
    }

    /** What an added node gives as its own guid. */
    public String nodeIdentityOf(long entity) {
        return identityOf(entity);
    }
}
