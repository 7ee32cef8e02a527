package dev.diorama.spi.form;

import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A value taken apart into its numbers and texts. Sets and maps sort by it, so that equal ones are alike in every way. */
final class SortKey implements FormWriter, Comparable<SortKey> {
    /** Each a Long or a String. */
    private final List<Object> parts = new ArrayList<>(2);

    private final List<Integer> open = new ArrayList<>();

    private SortKey() {}

    private static <V> SortKey of(V value, ValueForm<V> form) {
        SortKey key = new SortKey();
        form.write(value, key);
        return key;
    }

    /** The values in order. Of those that are alike, the first stays. */
    static <V> Collection<V> sort(Collection<V> values, ValueForm<V> form) {
        Comparator<V> order = form.order();
        if (order != null) {
            return sort(values, order);
        }
        Map<SortKey, V> sorted = new TreeMap<>();
        for (V value : values) {
            sorted.putIfAbsent(of(value, form), value);
        }
        return sorted.values();
    }

    /** Values that are nearly in order, as after one edit, take linear time. */
    private static <V> List<V> sort(Collection<V> values, Comparator<V> order) {
        List<V> all = new ArrayList<>(values);
        all.sort(order);
        List<V> distinct = new ArrayList<>(all.size());
        for (V value : all) {
            if (distinct.isEmpty() || order.compare(distinct.get(distinct.size() - 1), value) != 0) {
                distinct.add(value);
            }
        }
        return distinct;
    }

    @Override
    public int compareTo(SortKey other) {
        for (int at = 0; at < Math.min(parts.size(), other.parts.size()); at++) {
            int order = compare(parts.get(at), other.parts.get(at));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(parts.size(), other.parts.size());
    }

    private static int compare(Object part, Object other) {
        if (part instanceof Long number) {
            return other instanceof Long otherNumber ? number.compareTo(otherNumber) : -1;
        }
        return other instanceof String text ? ((String) part).compareTo(text) : 1;
    }

    @Override
    public void name(String name) {
        parts.add(name);
    }

    @Override
    public void writeBoolean(boolean value) {
        writeLong(value ? 1 : 0);
    }

    @Override
    public void writeLong(long value) {
        parts.add(value);
    }

    @Override
    public void writeFloat(float value) {
        writeDouble(value);
    }

    @Override
    public void writeDouble(double value) {
        long bits = Double.doubleToLongBits(value);
        writeLong(bits ^ (bits >> 63 >>> 1));
    }

    @Override
    public void writeString(String value) {
        parts.add(value);
    }

    @Override
    public void writeBytes(byte[] value) {
        writeString(Base64.getEncoder().encodeToString(value));
    }

    @Override
    public void writeEntity(long stored) {
        writeLong(stored);
    }

    @Override
    public void writeWorldOwned(String field) {
        throw new IllegalStateException(field + " is in no collection.");
    }

    @Override
    public void beginObject() {
        beginArray();
    }

    @Override
    public void endObject() {
        endArray();
    }

    /** A collection begins with its count of parts, which keeps one nesting from reading as another. */
    @Override
    public void beginArray() {
        open.add(parts.size());
        parts.add(0L);
    }

    @Override
    public void endArray() {
        int start = open.remove(open.size() - 1);
        parts.set(start, (long) (parts.size() - start));
    }

    @Override
    public void writeNull() {
        parts.add(0L);
        parts.add("null");
    }

    @Override
    public String keyOf(long stored) {
        return Long.toString(stored);
    }

    @Override
    public <V> Collection<V> inWrittenOrder(Collection<V> items, ValueForm<V> form) {
        return items;
    }

    @Override
    public void noteUnmarked(long value, String field) {}
}
