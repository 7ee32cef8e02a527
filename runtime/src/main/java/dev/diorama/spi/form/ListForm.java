package dev.diorama.spi.form;

import java.util.Collection;
import java.util.List;

/**
 * For generated code: an immutable list.
 *
 * @param <V> an item's type
 */
public final class ListForm<V> extends ItemsForm<List<V>, V> {
    /** A list of such items. */
    public ListForm(ValueForm<V> item) {
        super(item);
    }

    @Override
    Collection<V> itemsOf(List<V> value) {
        return value;
    }

    @Override
    List<V> holding(List<V> items) {
        return List.copyOf(items);
    }

    /** The list with one more item at its end. Like the next two, it has yet to be accepted. */
    public List<V> with(List<V> value, V last) {
        return edited(value, items -> items.add(last));
    }

    /** The list with another item at an index. */
    public List<V> with(List<V> value, int index, V other) {
        return edited(value, items -> items.set(index, other));
    }

    /** The list without the item at an index. */
    public List<V> withoutIndex(List<V> value, int index) {
        return edited(value, items -> items.remove(index));
    }
}
