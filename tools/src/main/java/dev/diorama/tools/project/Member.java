package dev.diorama.tools.project;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One entity of a prefab whose nested prefabs are expanded, without its values. */
final class Member {
    /** How {@code removed}, {@code added} and {@code moved} name it. */
    final Address place;
    /** How overrides name it. The root of a nested instance goes by its row in the innermost prefab. */
    final Address address;
    /** The current names of its traits. */
    final Set<String> traits;

    @Nullable
    Member parent;
    /** What follows the instance's guid in the seed of this member's. */
    String steps = "";

    /** An id among the rows of the instance at a path, which is empty for the prefab's own rows. */
    record Address(String path, String id) {
        String key() {
            return path.isEmpty() ? id : path + "." + id;
        }

        Address under(String instanceKey) {
            return new Address(path.isEmpty() ? instanceKey : instanceKey + "." + path, id);
        }
    }

    Member(Address place, Address address, Set<String> traits) {
        this.place = place;
        this.address = address;
        this.traits = new HashSet<>(traits);
    }
}
