package dev.diorama.spi.form;

import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.Values;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
    private final ValueForm<V> item;

    /** A map with such keys and values. */
    public MapForm(ValueForm<K> key, ValueForm<V> item) {
        this.key = key;
        this.item = item;
    }

    private Map<K, V> sorted(Map<K, V> entries) {
        Map<K, V> sorted = new LinkedHashMap<>();
        SortKey.sort(entries.keySet(), key).forEach(each -> sorted.put(each, entries.get(each)));
        return sorted.isEmpty() ? Map.of() : Collections.unmodifiableMap(sorted);
    }

    @Override
    public Map<K, V> read(ValueReader in) {
        return read(in, Map.of());
    }

    @Override
    public Map<K, V> read(ValueReader in, Map<K, V> fallback) {
        Map<K, V> entries = ((FormReader) in).readEntries(key, item);
        return entries == null ? fallback : sorted(entries);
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
        Map<K, V> entries = new HashMap<>();
        Values.required(value, field)
                .forEach((each, held) ->
                        entries.put(readable(key.accept(each, field), field), item.accept(held, field)));
        return sorted(entries);
    }

    /** The parser takes half of a surrogate pair in a value, but not in a key. */
    private static <K> K readable(K name, String field) {
        if (name instanceof String text
                && text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw new IllegalArgumentException(
                    field
                            + " cannot have a key with half of a surrogate pair, as text that was cut inside an emoji has. No file could hold it.");
        }
        return name;
    }

    @Override
    public Map<K, V> copy(Map<K, V> value) {
        return changeEach(value, item::copy);
    }

    @Override
    public Map<K, V> expose(Map<K, V> value) {
        return changeEach(value, item::expose);
    }

    private Map<K, V> changeEach(Map<K, V> value, UnaryOperator<V> change) {
        Map<K, V> entries = new LinkedHashMap<>(value);
        entries.replaceAll((each, held) -> change.apply(held));
        return Collections.unmodifiableMap(entries);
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
        Map<K, V> entries = new HashMap<>();
        boolean changed = false;
        for (Map.Entry<K, V> entry : value.entrySet()) {
            K name = key.remap(entry.getKey(), mapper);
            V held = item.remap(entry.getValue(), mapper);
            changed |= name != entry.getKey() || held != entry.getValue();
            // A copy of an entity has none in place of a dead one, which is no key to keep.
            if (name != null && held != null && (name == entry.getKey() || !name.equals(0L))) {
                entries.putIfAbsent(name, held);
            }
        }
        return changed ? sorted(entries) : value;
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
        Map<K, V> entries = new HashMap<>(value);
        entries.put(name, held);
        return entries;
    }

    /** The map without a key. */
    public Map<K, V> without(Map<K, V> value, K name) {
        Map<K, V> entries = new HashMap<>(value);
        return entries.remove(name) == null ? value : entries;
    }
}
