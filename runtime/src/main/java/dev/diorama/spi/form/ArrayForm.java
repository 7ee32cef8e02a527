package dev.diorama.spi.form;

import dev.diorama.spi.Values;
import java.util.AbstractList;
import java.util.Collection;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * For generated code: an array. A game only ever has copies of the one that is stored.
 *
 * @param <A> the array's type
 * @param <V> an item's, boxed
 */
public final class ArrayForm<A, V> extends ItemsForm<A, V> {
    /**
     * Reads an item.
     *
     * @param <A> the array's type
     * @param <V> an item's
     */
    @FunctionalInterface
    public interface Getter<A, V> {
        /** The item at an index. */
        V get(A array, int index);
    }

    /**
     * Writes an item.
     *
     * @param <A> the array's type
     * @param <V> an item's
     */
    @FunctionalInterface
    public interface Setter<A, V> {
        /** Puts an item at an index. */
        void set(A array, int index, V item);
    }

    private final boolean isPlain;
    private final IntFunction<A> maker;
    private final ToIntFunction<A> length;
    private final Getter<A, V> getter;
    private final Setter<A, V> setter;

    /** The functions stand in for reflection. The items of a plain array are primitives that need no check. */
    public ArrayForm(
            ValueForm<V> item,
            boolean isPlain,
            IntFunction<A> maker,
            ToIntFunction<A> length,
            Getter<A, V> getter,
            Setter<A, V> setter) {
        super(item);
        this.isPlain = isPlain;
        this.maker = maker;
        this.length = length;
        this.getter = getter;
        this.setter = setter;
    }

    @Override
    Collection<V> itemsOf(A value) {
        return new AbstractList<V>() {
            @Override
            public V get(int index) {
                return getter.get(value, index);
            }

            @Override
            public int size() {
                return length.applyAsInt(value);
            }
        };
    }

    @Override
    A holding(List<V> items) {
        A array = maker.apply(items.size());
        for (int index = 0; index < items.size(); index++) {
            setter.set(array, index, items.get(index));
        }
        return array;
    }

    @Override
    public A accept(@Nullable A value, String field) {
        return isPlain ? shallowCopy(Values.required(value, field)) : super.accept(value, field);
    }

    @Override
    public A expose(A value) {
        return isPlain ? shallowCopy(value) : super.expose(value);
    }

    private A shallowCopy(A value) {
        A copy = maker.apply(length.applyAsInt(value));
        System.arraycopy(value, 0, copy, 0, length.applyAsInt(value));
        return copy;
    }

    /** The array with another item at an index. It has yet to be accepted. */
    public A with(A value, int index, V other) {
        A copy = shallowCopy(value);
        setter.set(copy, index, other);
        return copy;
    }
}
