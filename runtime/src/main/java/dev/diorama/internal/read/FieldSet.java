package dev.diorama.internal.read;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The fields that an object has given. Files mostly list them in order, which takes only a count. */
final class FieldSet {
    private @Nullable BitSet outOfOrder;
    private int inOrder;

    /** False if it was there already. */
    boolean add(int field) {
        if (contains(field)) {
            return false;
        }
        if (field == inOrder) {
            inOrder++;
        } else {
            outOfOrder = outOfOrder == null ? new BitSet() : outOfOrder;
            outOfOrder.set(field);
        }
        return true;
    }

    /** Whether it holds the first {@code count} fields and no other. */
    boolean isJust(int count) {
        return inOrder == count && outOfOrder == null;
    }

    /** Adds the field that follows those that {@link #isJust} has found. */
    void addNext() {
        inOrder++;
    }

    boolean contains(int field) {
        return field < inOrder || (outOfOrder != null && outOfOrder.get(field));
    }

    void clear() {
        inOrder = 0;
        outOfOrder = null;
    }
}
