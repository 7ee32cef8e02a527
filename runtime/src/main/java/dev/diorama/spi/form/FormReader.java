package dev.diorama.spi.form;

import dev.diorama.trait.FieldNames;
import dev.diorama.trait.ValueReader;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What forms need of a reader besides single values. Whatever a file holds and they leave out is reported and kept. */
public interface FormReader extends ValueReader {
    /** Reads an array in file order; null if the value is something else. */
    <V> @Nullable List<V> readItems(ValueForm<V> item, boolean isSet);

    /** Reads an object in file order; null if the value is something else. */
    <K, V> @Nullable Map<K, V> readEntries(ValueForm<K> key, ValueForm<V> value);

    /** Reads a value; null for {@code null} and for one that does not fit. */
    <V> @Nullable V readOptional(ValueForm<V> item);

    /** Reads an object as the case that its {@code type} names; null if it is none of them. */
    <V> @Nullable V readCase(FieldNames names, List<? extends ValueForm<? extends V>> cases);

    /** Reads a UUID in its usual form. */
    UUID readUuid(UUID fallback);

    /** As {@link #readEntity}, for a reference that is a key. */
    long entityNamed(String guid);
}
