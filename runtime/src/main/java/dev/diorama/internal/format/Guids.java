package dev.diorama.internal.format;

import dev.diorama.internal.files.AssetIds;
import java.util.function.Predicate;

/** The guids that are derived from a file, the same on every machine. */
public final class Guids {
    private Guids() {}

    /** The guid that a seed stands for. A prefab member's seed is its anchor's guid, {@code |} and its steps. */
    public static String hash(String seed) {
        return AssetIds.hash(seed);
    }

    /** The id of a scene whose file has none. */
    public static String forScene(String projectRelativePath) {
        return AssetIds.forScene(projectRelativePath);
    }

    /**
     * The guid of an entry that has none.
     *
     * @param index the entry's place in {@code entities}, from 0
     * @param taken whether the file already holds a guid
     */
    public static String forEntry(String sceneId, int index, Predicate<String> taken) {
        String seed = "entry:" + sceneId + "#" + index;
        String guid = hash(seed);
        for (int retry = 1; taken.test(guid); retry++) {
            guid = hash(seed + "~" + retry);
        }
        return guid;
    }
}
