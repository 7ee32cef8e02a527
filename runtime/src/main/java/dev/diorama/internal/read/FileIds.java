package dev.diorama.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.problem.Problem;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbers by which a file's entries name each other, where it uses any. They are never written again. */
final class FileIds {
    private final Map<Long, Integer> explicit = new HashMap<>();
    private final BitSet numbered = new BitSet();
    private @Nullable Map<Long, Integer> filledIn;

    /** Takes the entry's {@code id} out of its keys. */
    void take(Entry entry, int index) {
        if (entry.keys != null && JsonTrees.isLong(entry.keys.path("id"))) {
            add(index, entry.keys.remove("id").longValue());
        }
    }

    void add(int index, long id) {
        explicit.putIfAbsent(id, index);
        numbered.set(index);
    }

    boolean isExplicit(long id, int index) {
        return explicit.getOrDefault(id, -1) == index;
    }

    /** The index of the entry that each id names. Entries that give none have the lowest unused numbers, in file order. */
    Map<Long, Integer> entriesById(int entryCount) {
        if (filledIn == null) {
            filledIn = new HashMap<>(explicit);
            long next = 0;
            for (int index = numbered.nextClearBit(0); index < entryCount; index = numbered.nextClearBit(index + 1)) {
                while (filledIn.containsKey(next)) {
                    next++;
                }
                filledIn.put(next, index);
            }
        }
        return filledIn;
    }

    /** Why dropping the ids could cut a reference that an unknown trait holds, or null if it could not. */
    @Nullable
    Problem findHiddenReference(EntityBuilder builder) {
        List<Problem> found = new ArrayList<>();
        if (!explicit.isEmpty()) {
            builder.storage.forEach(entity -> PreservedData.of(builder.storage, entity)
                    .traits
                    .forEach((trait, fields) -> search(builder.file, trait, "", fields, found)));
        }
        return found.isEmpty() ? null : found.get(0);
    }

    private void search(String file, String path, String key, JsonNode value, List<Problem> found) {
        if (value.isObject()) {
            value.properties()
                    .forEach(field ->
                            search(file, path + "." + field.getKey(), field.getKey(), field.getValue(), found));
        } else if (value.isArray()) {
            value.forEach(item -> search(file, path, key, item, found));
        } else if ((key.endsWith("Id") || key.endsWith("Ids"))
                && JsonTrees.isLong(value)
                && value.longValue() > 0
                && explicit.containsKey(value.longValue())) {
            found.add(Problem.error(
                    "numeric-reference",
                    JsonTrees.placeOf(file, value),
                    path + " is " + value.asText()
                            + ", which is also an entry's \"id\". Saving drops those ids, and the"
                            + " trait is not known, so this could cut a reference. Give the game's traits first."));
        }
    }
}
