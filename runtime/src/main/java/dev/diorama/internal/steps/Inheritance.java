package dev.diorama.internal.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import org.jspecify.annotations.Nullable;

/** What instances get from their prefabs, as a step must see it. */
public interface Inheritance {
    /** In a snapshot's scene: by prefab and member key, the traits that each overridden member had from its prefab. */
    String KEY = "inherited";

    /** For a file that is read with no project around it. */
    Inheritance NONE = new Inheritance() {
        @Override
        public @Nullable Member before(Step step, String prefab, String key) {
            return null;
        }

        @Override
        public JsonNode defaultsOf(String trait) {
            return MissingNode.getInstance();
        }
    };

    /**
     * One entity of a prefab.
     *
     * @param key the same by whichever of its keys it was asked for
     * @param traits not to be changed
     */
    record Member(String key, JsonNode traits) {}

    /** A member as it was just before a step; null if that cannot be known. The empty key is the root's. */
    @Nullable
    Member before(Step step, String prefab, String key);

    /** The fields that the game gives a trait today. */
    JsonNode defaultsOf(String trait);
}
