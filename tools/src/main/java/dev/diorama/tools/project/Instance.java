package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.format.Entries;
import dev.diorama.format.Guids;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A node that is an instance of a prefab which can be read and is within the limits. */
record Instance(Prefabs prefabs, String prefab, JsonNode node) {
    /** Null if the node is no instance, or its prefab is missing, broken or past a limit. */
    static @Nullable Instance of(Prefabs prefabs, JsonNode node) {
        String prefab = Entries.prefab(node);
        return prefabs.isUsable(prefab) ? new Instance(prefabs, prefab, node) : null;
    }

    /** Whether a member key such as {@code 4.2} is known to name nothing. */
    boolean lacks(String key) {
        PrefabShape shape = prefabs.shape(prefab);
        return shape != null && shape.lacks(key);
    }

    @Nullable
    Member member(String key) {
        PrefabShape shape = prefabs.shape(prefab);
        return shape == null ? null : shape.member(key);
    }

    @Nullable
    Member root() {
        PrefabShape shape = prefabs.shape(prefab);
        return shape == null || shape.members.isEmpty() ? null : shape.members.get(0);
    }

    /** Visits each member below the root that the node has not removed, with its derived guid. */
    void forEachMember(String rootGuid, BiConsumer<String, Member> visitor) {
        PrefabShape shape = prefabs.shape(prefab);
        if (shape != null) {
            Set<Member> removed = shape.removedBy(node);
            for (Member member : shape.members) {
                if (member.parent != null && !removed.contains(member)) {
                    visitor.accept(Guids.hash(rootGuid + "|" + member.steps), member);
                }
            }
        }
    }
}
