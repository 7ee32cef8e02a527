package dev.diorama.internal.read;

import dev.diorama.internal.preserved.Patch;
import dev.diorama.trait.FieldNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a reader is inside a trait, and which keys it has met on the way. Moving along a known field makes nothing. */
final class ValuePath {
    private static final class Level {
        FieldSet fields = new FieldSet();

        @Nullable
        FieldNames names;

        @Nullable
        String key;

        @Nullable
        Set<String> keys;

        int index;
        boolean isMap;

        /** The case of a sealed interface that this object is. */
        @Nullable
        String chosen;
    }

    private final List<Level> levels = new ArrayList<>(List.of(new Level()));
    private Level level = levels.get(0);
    private int depth;
    private @Nullable String nextCase;

    void begin(FieldNames names, FieldSet given) {
        depth = 0;
        levels.get(0).fields = given;
        enter();
        level.names = names;
    }

    void enter() {
        if (depth == levels.size()) {
            levels.add(new Level());
        }
        level = levels.get(depth++);
        level.fields.clear();
        level.names = null;
        level.key = null;
        level.keys = null;
        level.index = -1;
        level.isMap = false;
        level.chosen = nextCase;
        nextCase = null;
    }

    /** Says what the object that is entered next is. */
    void expectCase(String name) {
        nextCase = name;
    }

    /** Says that the keys of the object that was just entered are a map's. */
    void markAsMap() {
        level.isMap = true;
    }

    /** Does not count the item that was just read, which its list goes without. */
    void skipItem() {
        level.index--;
    }

    void leave() {
        level = levels.get(Math.max(0, --depth - 1));
    }

    boolean isEmpty() {
        return depth == 0;
    }

    /** The next field of the trait itself, if all that it has given so far were its first ones in order. Or else -1. */
    int expectedField() {
        Level at = level;
        return depth == 1 && at.keys == null && at.fields.isJust(at.index + 1) ? at.index + 1 : -1;
    }

    void moveToExpectedField() {
        level.index++;
        level.fields.addNext();
    }

    /** False if the object has had this field already. */
    boolean moveToField(FieldNames names, int index) {
        level.names = names;
        level.key = null;
        level.index = index;
        return level.fields.add(index);
    }

    /** False if the object has had this key already. */
    boolean moveToKey(String key) {
        if (level.keys == null) {
            level.keys = new HashSet<>();
        }
        level.key = key;
        return level.keys.add(key);
    }

    void moveToNextItem() {
        level.index++;
    }

    /** Current field names and list indexes, outermost first. */
    List<Object> steps() {
        List<Object> steps = new ArrayList<>();
        for (Level each : levels.subList(0, depth)) {
            if (each.chosen != null) {
                steps.add(new Patch.Case(each.chosen));
            }
            steps.add(
                    each.key != null
                            ? (each.isMap ? new Patch.Key(each.key) : each.key)
                            : each.names != null ? each.names.name(each.index) : each.index);
        }
        return steps;
    }

    /** Leaves indexes out, so that one fault in a thousand items is one finding. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        steps().forEach(step ->
                text.append(step instanceof String ? "." + step : step instanceof Patch.Case ? "" : "[]"));
        return text.toString();
    }
}
