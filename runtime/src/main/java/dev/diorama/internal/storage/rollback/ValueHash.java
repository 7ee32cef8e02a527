package dev.diorama.internal.storage.rollback;

import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.identity.GuidMint;
import dev.diorama.spi.Column;
import dev.diorama.spi.form.FormWriter;
import dev.diorama.spi.form.ValueForm;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Hashes a value as it would be saved, the same on any JVM. */
final class ValueHash implements FormWriter {
    long hash;

    private final LongFunction<@Nullable Guid> targets;

    /** {@code targets} gives the guid that a stored reference would be saved as. */
    ValueHash(LongFunction<@Nullable Guid> targets) {
        this.targets = targets;
    }

    void add(long value) {
        hash = GuidMint.scramble(hash + 0x9E3779B97F4A7C15L) ^ value;
    }

    void add(@Nullable Guid guid) {
        if (guid == null) {
            writeNull();
        } else if (guid.text() != null) {
            writeString(guid.text());
        } else {
            add(guid.high());
            add(guid.low());
        }
    }

    /** One row of a saved column. */
    void add(Column column, Object array, int row) {
        if (array instanceof float[] floats) {
            writeFloat(floats[row]);
        } else if (array instanceof int[] ints) {
            add(ints[row]);
        } else if (array instanceof Object[] objects) {
            column.objectForm().write(objects[row], this);
        } else if (column.kind() == Column.Kind.REFERENCE) {
            writeEntity(((long[]) array)[row]);
        } else if (array instanceof double[] doubles) {
            writeDouble(doubles[row]);
        } else {
            add(wholeNumber(array, row));
        }
    }

    static long wholeNumber(Object array, int row) {
        if (array instanceof long[] longs) {
            return longs[row];
        } else if (array instanceof int[] ints) {
            return ints[row];
        } else if (array instanceof boolean[] flags) {
            return flags[row] ? 1 : 0;
        } else if (array instanceof short[] shorts) {
            return shorts[row];
        }
        return array instanceof char[] chars ? chars[row] : ((byte[]) array)[row];
    }

    @Override
    public void writeString(String value) {
        add(value.length());
        for (int at = 0; at < value.length(); at++) {
            add(value.charAt(at));
        }
    }

    @Override
    public void name(String name) {
        writeString(name);
    }

    @Override
    public void writeBoolean(boolean value) {
        add(value ? 1 : 0);
    }

    @Override
    public void writeLong(long value) {
        add(value);
    }

    @Override
    public void writeFloat(float value) {
        add(Float.floatToIntBits(value));
    }

    @Override
    public void writeDouble(double value) {
        add(Double.doubleToLongBits(value));
    }

    @Override
    public void writeBytes(byte[] value) {
        add(value.length);
        for (byte each : value) {
            add(each);
        }
    }

    @Override
    public void writeEntity(long stored) {
        add(targets.apply(stored));
    }

    @Override
    public void writeWorldOwned(String field) {}

    @Override
    public void beginObject() {
        add(Long.MIN_VALUE + 1);
    }

    @Override
    public void endObject() {
        add(Long.MIN_VALUE + 2);
    }

    @Override
    public void beginArray() {
        add(Long.MIN_VALUE + 3);
    }

    @Override
    public void endArray() {
        add(Long.MIN_VALUE + 4);
    }

    @Override
    public void writeNull() {
        add(Long.MIN_VALUE);
    }

    @Override
    public @Nullable String keyOf(long stored) {
        Guid target = targets.apply(stored);
        return target != null ? target.toString() : stored == 0 ? "" : null;
    }

    @Override
    public <V> Collection<V> inWrittenOrder(Collection<V> items, ValueForm<V> form) {
        Map<Long, V> byHash = new TreeMap<>();
        for (V item : items) {
            if (!(item instanceof Long entity) || keyOf(entity) != null) {
                ValueHash own = new ValueHash(targets);
                form.write(item, own);
                byHash.putIfAbsent(own.hash, item);
            }
        }
        return byHash.values();
    }

    @Override
    public void noteUnmarked(long value, String field) {}
}
