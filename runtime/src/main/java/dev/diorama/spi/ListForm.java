package dev.diorama.spi;

import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list field. What a column holds is immutable, so rows share it unless a codec's values are within. */
final class ListForm<V> extends ValueForm<List<V>> {
    private final ValueForm<V> item;

    ListForm(ValueForm<V> item) {
        this.item = item;
    }

    @Override
    public List<V> read(ValueReader in) {
        return read(in, List.of());
    }

    @Override
    public List<V> read(ValueReader in, List<V> fallback) {
        if (!in.beginArray()) {
            return fallback;
        }
        List<V> items = new ArrayList<>();
        while (in.nextItem()) {
            items.add(item.read(in));
        }
        return List.copyOf(items);
    }

    @Override
    public void write(List<V> value, ValueWriter out) {
        out.beginArray();
        for (int index = 0; index < value.size(); index++) {
            item.write(value.get(index), out);
        }
        out.endArray();
    }

    @Override
    public List<V> accept(@Nullable List<V> value, String field) {
        List<V> given = Values.required(value, field);
        List<V> items = new ArrayList<>(given.size());
        for (V each : given) {
            items.add(item.accept(each, field));
        }
        return List.copyOf(items);
    }

    @Override
    public List<V> copy(List<V> value) {
        List<V> items = new ArrayList<>(value.size());
        for (V each : value) {
            items.add(item.copy(each));
        }
        return List.copyOf(items);
    }

    @Override
    public boolean same(List<V> value, List<V> other) {
        if (value.size() != other.size()) {
            return false;
        }
        for (int index = 0; index < value.size(); index++) {
            if (!item.same(value.get(index), other.get(index))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public List<V> remap(List<V> value, ReferenceMapper mapper) {
        List<V> changed = null;
        for (int index = 0; index < value.size(); index++) {
            V before = value.get(index);
            V after = item.remap(before, mapper);
            if (after != before) {
                if (changed == null) {
                    changed = new ArrayList<>(value);
                }
                changed.set(index, after);
            }
        }
        return changed == null ? value : List.copyOf(changed);
    }

    @Override
    public void visitAssets(List<V> value, AssetVisitor visitor) {
        for (int index = 0; index < value.size(); index++) {
            item.visitAssets(value.get(index), visitor);
        }
    }
}
