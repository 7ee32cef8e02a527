package dev.diorama.internal.storage.identity;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemListener;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The fields in which a save has met an entity's handle as a plain number. Saves note them on any thread. */
public final class RawHandles {
    private final Set<String> known = ConcurrentHashMap.newKeySet();
    private final Queue<String> unreported = new ConcurrentLinkedQueue<>();

    public void note(String field) {
        if (known.add(field)) {
            unreported.add(field);
        }
    }

    /** Reports each field once. */
    public void report(ProblemListener problems) {
        for (String field = unreported.poll(); field != null; field = unreported.poll()) {
            problems.report(
                    Problem.warning(
                            "raw-handle",
                            Place.NOWHERE,
                            field
                                    + " holds an entity's handle, which was saved as a number and will name another entity or none after a load. Mark the field @EntityId, or @NotEntityId(\"reason\") if it is no entity."));
        }
    }
}
