package dev.diorama.spi.form;

import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.Values;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * For generated code: an immutable map, in the order of its keys.
 *
 * @param <K> a key's type
 * @param <V> a value's
 */
public final class MapForm<K, V> extends ValueForm<Map<K, V>> {
    private final ValueForm<K> key;
    private final Comparator<K> order;
    private final ValueForm<V> item;

    /** A map with such keys and values. */
    public MapForm(ValueForm<K> key, ValueForm<V> item) {
        this.key = key;
        this.order = Objects.requireNonNull(key.order(), "Such values cannot be keys.");
        this.item = item;
    }

    private Map<K, V> changeEach(Map<K, V> value, UnaryOperator<K> changeKey, UnaryOperator<V> change) {
        List<K> keys = new ArrayList<>(value.size());
        List<V> values = new ArrayList<>(value.size());
        value.forEach((each, held) -> {
            keys.add(changeKey.apply(each));
            values.add(change.apply(held));
        });
        return SortedEntries.of(keys, values, order);
    }

    @Override
    public Map<K, V> read(ValueReader in) {
        return read(in, Map.of());
    }

    @Override
    public Map<K, V> read(ValueReader in, Map<K, V> fallback) {
        Map<K, V> entries = ((FormReader) in).readEntries(key, item);
        return entries == null ? fallback : changeEach(entries, each -> each, held -> held);
    }

    @Override
    public void write(Map<K, V> value, ValueWriter out) {
        // Handles differ from run to run, so entities go by their names.
        Map<String, V> named = key.holdsEntities() ? new TreeMap<>() : new LinkedHashMap<>();
        value.forEach((each, held) -> {
            String name = key.keyText(each, (FormWriter) out);
            if (name != null) {
                named.putIfAbsent(name, held);
            }
        });
        out.beginObject();
        named.forEach((name, held) -> {
            out.name(name);
            item.write(held, out);
        });
        out.endObject();
    }

    @Override
    public Map<K, V> accept(@Nullable Map<K, V> value, String field) {
        return changeEach(
                Values.required(value, field),
                each -> readable(key.accept(each, field), field),
                held -> item.accept(held, field));
    }

    /** The parser takes half of a surrogate pair in a value, but not in a key. */
    private static <K> K readable(K name, String field) {
        if (name instanceof String text && hasHalfAPair(text)) {
            throw new IllegalArgumentException(
                    field
                            + " cannot have a key with half of a surrogate pair, as text that was cut inside an emoji has. No file could hold it.");
        }
        return name;
    }

    private static boolean hasHalfAPair(String text) {
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (Character.isSurrogate(text.charAt(at)) && Character.isBmpCodePoint(text.codePointAt(at))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Map<K, V> copy(Map<K, V> value) {
        return changeEach(value, each -> each, item::copy);
    }

    @Override
    public Map<K, V> expose(Map<K, V> value) {
        return changeEach(value, each -> each, item::expose);
    }

    @Override
    public boolean holdsEntities() {
        return key.holdsEntities() || item.holdsEntities();
    }

    @Override
    public boolean same(Map<K, V> value, Map<K, V> other) {
        for (Map.Entry<K, V> entry : value.entrySet()) {
            V held = other.get(entry.getKey());
            if (held == null || !item.same(entry.getValue(), held)) {
                return false;
            }
        }
        return value.size() == other.size();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // What has not changed comes back as itself.
    public Map<K, V> remap(Map<K, V> value, ReferenceMapper mapper) {
        List<K> keys = new ArrayList<>(value.size());
        List<V> values = new ArrayList<>(value.size());
        boolean changed = false;
        for (Map.Entry<K, V> entry : value.entrySet()) {
            K name = key.remap(entry.getKey(), mapper);
            V held = item.remap(entry.getValue(), mapper);
            changed |= name != entry.getKey() || held != entry.getValue();
            // A copy of an entity has none in place of a dead one, which is no key to keep.
            if (name != null && held != null && (name == entry.getKey() || !name.equals(0L))) {
                keys.add(name);
                values.add(held);
            }
        }
        return changed ? SortedEntries.of(keys, values, order) : value;
    }

    @Override
    public void visitAssets(Map<K, V> value, AssetVisitor visitor) {
        value.forEach((each, held) -> {
            key.visitAssets(each, visitor);
            item.visitAssets(held, visitor);
        });
    }

    /** A key to look for, as it would be stored. */
    public K sought(K given, ReferenceMapper mapper) {
        return Objects.requireNonNull(key.remap(given, mapper));
    }

    /** One value as a game may have it, or null. */
    public @Nullable V get(Map<K, V> value, K wanted) {
        V held = value.get(wanted);
        return held == null ? null : item.expose(held);
    }

    /** The map with a value under a key. Like the next, it has yet to be accepted. */
    public Map<K, V> with(Map<K, V> value, K name, V held) {
        return SortedEntries.with(value, name, held, order);
    }

    /** The map without a key. */
    public Map<K, V> without(Map<K, V> value, K name) {
        return SortedEntries.without(value, name, order);
    }
}
