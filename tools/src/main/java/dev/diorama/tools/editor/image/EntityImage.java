package dev.diorama.tools.editor.image;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.Overrides;
import dev.diorama.internal.preserved.PreservedData;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a save would write of one entity, at one moment. It names other entities by guid and holds no handle, so it
 * means the same in any world with the same traits. Immutable.
 */
public final class EntityImage {
    /** The instance that an entity is part of, with the guid of each member; empty for one that is gone. */
    record Membership(CompiledPrefab compiled, List<String> guids) {
        static boolean same(@Nullable Membership a, @Nullable Membership b) {
            if (a == null || b == null) {
                return a == null && b == null;
            }
            return a.content().equals(b.content()) && a.guids.equals(b.guids);
        }

        /** Two prefabs may have one hash. */
        String content() {
            return compiled.guid() + " " + compiled.hash();
        }
    }

    final String scene;
    final String parent;
    final long order;

    /** The registered traits as their columns have them, without the guid and the parent. */
    final ObjectNode traits;

    final PreservedData notes;
    final @Nullable Membership membership;

    EntityImage(
            String scene,
            String parent,
            long order,
            ObjectNode traits,
            PreservedData notes,
            @Nullable Membership membership) {
        this.scene = scene;
        this.parent = parent;
        this.order = order;
        this.traits = traits;
        this.notes = notes;
        this.membership = membership;
    }

    /** What {@link EntityImages} was told to call the entity's scene. */
    public String scene() {
        return scene;
    }

    /** This image at the place in the file that another has, unless a prefab decides the place of either. */
    public EntityImage orderedAs(EntityImage other) {
        return order < 0 || other.order < 0
                ? this
                : new EntityImage(scene, parent, other.order, traits, notes, membership);
    }

    /** Whether both are members of instances of one content of a prefab, or neither is a member of any. */
    public boolean hasPrefabOf(EntityImage other) {
        return prefabContent().equals(other.prefabContent());
    }

    /** The id of the prefab whose instance it is part of, or empty. */
    public String prefab() {
        return membership == null ? "" : membership.compiled().guid();
    }

    private String prefabContent() {
        return membership == null ? "" : membership.content();
    }

    /** Whether going from this image to the other changes nothing. */
    public boolean sameAs(EntityImage other) {
        Overrides changes = Overrides.between(traits, other.traits, Set.of());
        return Objects.equals(scene, other.scene)
                && parent.equals(other.parent)
                && order == other.order
                && changes.traits().isEmpty()
                && changes.removedTraits().isEmpty()
                && PreservedChanges.same(notes, other.notes)
                && Membership.same(membership, other.membership);
    }
}
