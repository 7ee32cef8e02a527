package dev.diorama.internal.query;

import java.util.ArrayList;
import java.util.List;

/** What a {@link Filter} asks. */
public record Terms(List<Term> terms, boolean includesInactive) {
    /** What a filter can ask of a trait. */
    public enum Test {
        ALL,
        ANY,
        NONE,
        ADDED,
        CHANGED,
        REMOVED
    }

    /** One test of one trait. */
    public record Term(Test test, Class<?> trait) {}

    public Terms and(Test test, Class<?>[] traits) {
        List<Term> more = new ArrayList<>(terms);
        for (Class<?> trait : traits) {
            more.add(new Term(test, trait));
        }
        return new Terms(List.copyOf(more), includesInactive);
    }
}
