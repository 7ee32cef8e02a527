package dev.diorama.spi.form;

import dev.diorama.internal.read.Entry;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An immutable map in two lists, so that it is small and a copy with one change costs little. */
final class SortedEntries<K, V> extends AbstractMap<K, V> {
    /** Up to this many keys are found faster by trying each. */
    private static final int FEW = 8;

    private final List<K> keys;
    private final List<V> values;
    private final Comparator<K> order;

    private SortedEntries(List<K> keys, List<V> values, Comparator<K> order) {
        this.keys = keys;
        this.values = values;
        this.order = order;
    }

    /** Keeps the lists if they are in order. Of keys that are alike, the first stays. */
    static <K, V> Map<K, V> of(List<K> keys, List<V> values, Comparator<K> order) {
        if (isAscending(keys, order)) {
            return keys.isEmpty() ? Map.of() : new SortedEntries<>(keys, values, order);
        }
        Map<K, V> sorted = new TreeMap<>(order);
        for (int at = 0; at < keys.size(); at++) {
            sorted.putIfAbsent(keys.get(at), values.get(at));
        }
        return new SortedEntries<>(new ArrayList<>(sorted.keySet()), new ArrayList<>(sorted.values()), order);
    }

    private static <K> boolean isAscending(List<K> keys, Comparator<K> order) {
        for (int at = 1; at < keys.size(); at++) {
            if (order.compare(keys.get(at - 1), keys.get(at)) >= 0) {
                return false;
            }
        }
        return true;
    }

    /** A stored map with a value under a key, neither of which has been checked. */
    static <K, V> Map<K, V> with(Map<K, V> stored, K key, V value, Comparator<K> order) {
        SortedEntries<K, V> copy = copyOf(stored, order);
        int at = copy.search(key);
        if (at >= 0) {
            copy.values.set(at, value);
        } else {
            copy.keys.add(~at, key);
            copy.values.add(~at, value);
        }
        return copy;
    }

    static <K, V> Map<K, V> without(Map<K, V> stored, K key, Comparator<K> order) {
        if (key == null || !stored.containsKey(key)) {
            return stored;
        }
        SortedEntries<K, V> copy = copyOf(stored, order);
        int at = copy.search(key);
        copy.keys.remove(at);
        copy.values.remove(at);
        return copy;
    }

    private static <K, V> SortedEntries<K, V> copyOf(Map<K, V> stored, Comparator<K> order) {
        return stored instanceof SortedEntries<K, V> own
                ? new SortedEntries<>(new ArrayList<>(own.keys), new ArrayList<>(own.values), order)
                : new SortedEntries<>(new ArrayList<>(stored.keySet()), new ArrayList<>(stored.values()), order);
    }

    /** The key's index, or the complement of where it would go. */
    private int search(@Nullable K key) {
        return key == null ? -1 : Collections.binarySearch(keys, key, order);
    }

    /** Negative for anything that is no key here. */
    @SuppressWarnings("unchecked") // It is of the keys' class, and another enum's constant sorts ahead of all.
    private int indexOf(@Nullable Object key) {
        if (keys.size() <= FEW) {
            return keys.indexOf(key);
        }
        boolean fits = keys.get(0) instanceof Enum
                ? key instanceof Enum
                : key != null && key.getClass() == keys.get(0).getClass();
        return fits ? search((K) key) : -1;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return indexOf(key) >= 0;
    }

    @Override
    public @Nullable V get(@Nullable Object key) {
        int at = indexOf(key);
        return at < 0 ? null : values.get(at);
    }

    @Override
    public int size() {
        return keys.size();
    }

    @Override
    public void forEach(BiConsumer<? super K, ? super V> action) {
        for (int at = 0; at < keys.size(); at++) {
            action.accept(keys.get(at), values.get(at));
        }
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return keys.size();
            }

            @Override
            public Iterator<Entry<K, V>> iterator() {
                return new Iterator<>() {
                    private int at;

                    @Override
                    public boolean hasNext() {
                        return at < keys.size();
                    }

                    @Override
                    public Entry<K, V> next() {
                        if (!hasNext()) {
                            throw new NoSuchElementException();
                        }
                        return new SimpleImmutableEntry<>(keys.get(at), values.get(at++));
                    }
                };
            }
        };
    }
}
