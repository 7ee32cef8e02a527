package dev.diorama.world;

import java.util.ArrayList;
import java.util.List;

/**
 * Which entities a query matches. Immutable: each method gives a narrower copy. Inactive entities are left out unless
 * asked for.
 */
public final class Filter {
    /** What a filter can ask of a trait. */
    enum Test {
        ALL,
        ANY,
        NONE,
        ADDED,
        CHANGED,
        REMOVED
    }

    record Term(Test test, Class<?> trait) {}

    final List<Term> terms;
    final boolean includesInactive;

    private Filter(List<Term> terms, boolean includesInactive) {
        this.terms = terms;
        this.includesInactive = includesInactive;
    }

    /** Entities that have every one of these traits; with none given, every entity. */
    public static Filter all(Class<?>... traits) {
        return new Filter(List.of(), false).and(Test.ALL, traits);
    }

    /** Only those that have at least one of these traits. */
    public Filter any(Class<?>... traits) {
        return and(Test.ANY, traits);
    }

    /** Only those that have none of these traits. */
    public Filter none(Class<?>... traits) {
        return and(Test.NONE, traits);
    }

    /** Only those that gained each of these traits since the query last visited them, and still have it. */
    public Filter added(Class<?>... traits) {
        return and(Test.ALL, traits).and(Test.ADDED, traits);
    }

    /** Only those on which each of these traits was added or possibly written since the query last visited them. */
    public Filter changed(Class<?>... traits) {
        return and(Test.ALL, traits).and(Test.CHANGED, traits);
    }

    /** Only living entities that lost each of these traits since the query last visited them. */
    public Filter removed(Class<?>... traits) {
        return and(Test.REMOVED, traits);
    }

    /** Inactive entities too. */
    public Filter includingInactive() {
        return new Filter(terms, true);
    }

    private Filter and(Test test, Class<?>[] traits) {
        List<Term> more = new ArrayList<>(terms);
        for (Class<?> trait : traits) {
            more.add(new Term(test, trait));
        }
        return new Filter(List.copyOf(more), includesInactive);
    }
}
