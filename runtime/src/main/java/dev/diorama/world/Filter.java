package dev.diorama.world;

import dev.diorama.internal.Facade;
import dev.diorama.internal.Facades;
import dev.diorama.internal.query.Terms;
import dev.diorama.internal.query.Terms.Test;
import java.util.List;

/**
 * Which entities a query matches. Immutable: each method gives a narrower copy. Inactive entities are left out unless
 * asked for.
 */
public final class Filter extends Facade<Terms> {
    private Filter(Terms terms) {
        super(terms);
    }

    /** Entities that have every one of these traits; with none given, every entity. */
    public static Filter all(Class<?>... traits) {
        return new Filter(new Terms(List.of(), false)).and(Test.ALL, traits);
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
        return new Filter(new Terms(Facades.inside(this).terms(), true));
    }

    private Filter and(Test test, Class<?>[] traits) {
        return new Filter(Facades.inside(this).and(test, traits));
    }
}
