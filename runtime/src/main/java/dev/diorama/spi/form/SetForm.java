package dev.diorama.spi.form;

import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * For generated code: an immutable set, in sorted order.
 *
 * @param <V> an item's type
 */
public final class SetForm<V> extends ItemsForm<Set<V>, V> {
    /** A set of such items. */
    public SetForm(ValueForm<V> item) {
        super(item);
    }

    @Override
    Collection<V> itemsOf(Set<V> value) {
        return value;
    }

    @Override
    Set<V> holding(List<V> items) {
        return items.isEmpty() ? Set.of() : Collections.unmodifiableSet(new LinkedHashSet<>(SortKey.sort(items, item)));
    }

    @Override
    public Set<V> read(ValueReader in, Set<V> fallback) {
        List<V> items = ((FormReader) in).readItems(item, true);
        return items == null ? fallback : holding(items);
    }

    @Override
    public void write(Set<V> value, ValueWriter out) {
        writeAll(item.holdsEntities() ? ((FormWriter) out).inWrittenOrder(value, item) : value, out);
    }

    /** The items, as they were read, in the order that they will be written. */
    public static <V> Collection<V> inWrittenOrder(List<V> items, ValueForm<V> item, FormWriter out) {
        return item.holdsEntities() ? out.inWrittenOrder(items, item) : SortKey.sort(items, item);
    }

    /** A copy of an entity has none in place of a dead one, and in a set that would be a member. */
    @Override
    boolean isNothing(V remapped) {
        return remapped.equals(0L);
    }

    /** Whether the set has an item that is like this one, for items that {@code equals} cannot compare. */
    public boolean contains(Set<V> value, V wanted) {
        return indexOf(value, wanted) >= 0;
    }

    /** The set with one more item. It has yet to be accepted. */
    public Set<V> with(Set<V> value, V more) {
        return new LinkedHashSet<>(edited(value, items -> items.add(more)));
    }
}
