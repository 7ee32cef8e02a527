package dev.diorama.internal.storage.identity;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemListener;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields in which a save has met an entity's handle as a plain number. Saves note them on any thread. */
public final class RawHandles {
    private final Set<String> known = new HashSet<>();
    private final Queue<String> unreported = new ArrayDeque<>();

    private synchronized @Nullable String next() {
        return unreported.poll();
    }

    public synchronized void note(String field) {
        if (known.add(field)) {
            unreported.add(field);
        }
    }

    /** Reports each field once. */
    public void report(ProblemListener problems) {
        for (String field = next(); field != null; field = next()) {
            problems.report(
                    Problem.warning(
                            "raw-handle",
                            Place.NOWHERE,
                            field
                                    + " holds an entity's handle, which was saved as a number and will name another entity or none after a load. Mark the field @EntityId, or @NotEntityId(\"reason\") if it is no entity."));
        }
    }
}
