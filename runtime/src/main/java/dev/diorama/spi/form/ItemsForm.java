package dev.diorama.spi.form;

import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.Values;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * For generated code: a value that is a row of items. What a column holds never changes, so rows share it unless a
 * codec's values are within.
 *
 * @param <C> the value's type
 * @param <V> an item's
 */
public abstract class ItemsForm<C, V> extends ValueForm<C> {
    final ValueForm<V> item;

    ItemsForm(ValueForm<V> item) {
        this.item = item;
    }

    /** The items, for reading. */
    abstract Collection<V> itemsOf(C value);

    /** A value to store. The list is the form's to keep. */
    abstract C holding(List<V> items);

    /** An item to look for, with its references as they would be stored. */
    public final V sought(V given, ReferenceMapper mapper) {
        return Objects.requireNonNull(item.remap(given, mapper));
    }

    /** One item as a game may have it. */
    public final V exposeItem(V stored) {
        return item.expose(stored);
    }

    @Override
    public final C read(ValueReader in) {
        return read(in, holding(List.of()));
    }

    @Override
    public C read(ValueReader in, C fallback) {
        List<V> items = ((FormReader) in).readItems(item, false);
        return items == null ? fallback : holding(items);
    }

    @Override
    public void write(C value, ValueWriter out) {
        writeAll(itemsOf(value), out);
    }

    final void writeAll(Collection<V> items, ValueWriter out) {
        out.beginArray();
        for (V each : items) {
            item.write(each, out);
        }
        out.endArray();
    }

    @Override
    public C accept(@Nullable C value, String field) {
        return changeEach(Values.required(value, field), each -> item.accept(each, field));
    }

    @Override
    public C copy(C value) {
        return changeEach(value, item::copy);
    }

    @Override
    public C expose(C value) {
        return changeEach(value, item::expose);
    }

    final C changeEach(C value, UnaryOperator<V> change) {
        List<V> items = new ArrayList<>(itemsOf(value));
        items.replaceAll(change);
        return holding(items);
    }

    /** A copy of the items, edited. */
    final List<V> edited(C value, Consumer<List<V>> edit) {
        List<V> items = new ArrayList<>(itemsOf(value));
        edit.accept(items);
        return items;
    }

    final int indexOf(C value, V wanted) {
        int index = 0;
        for (V each : itemsOf(value)) {
            if (item.same(each, wanted)) {
                return index;
            }
            index++;
        }
        return -1;
    }

    /** The value without the first item that is like this one, if it has any. */
    public final C without(C value, V unwanted) {
        int index = indexOf(value, unwanted);
        return index < 0 ? value : holding(edited(value, items -> items.remove(index)));
    }

    @Override
    public final boolean holdsEntities() {
        return item.holdsEntities();
    }

    @Override
    public final boolean same(C value, C other) {
        Iterator<V> others = itemsOf(other).iterator();
        for (V each : itemsOf(value)) {
            if (!others.hasNext() || !item.same(each, others.next())) {
                return false;
            }
        }
        return !others.hasNext();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An item that has not changed comes back as itself.
    public final C remap(C value, ReferenceMapper mapper) {
        List<V> changed = null;
        int index = 0;
        for (V before : itemsOf(value)) {
            V after = item.remap(before, mapper);
            if (after != before && changed == null) {
                changed = new ArrayList<>(new ArrayList<>(itemsOf(value)).subList(0, index));
            }
            if (changed != null && after != null && (after == before || !isNothing(after))) {
                changed.add(after);
            }
            index++;
        }
        return changed == null ? value : holding(changed);
    }

    /** Whether an item that remapping has made has no place here. */
    boolean isNothing(V remapped) {
        return false;
    }

    @Override
    public final void visitAssets(C value, AssetVisitor visitor) {
        for (V each : itemsOf(value)) {
            item.visitAssets(each, visitor);
        }
    }
}
