package dev.diorama.spi.form;

import dev.diorama.trait.ValueWriter;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** What forms need of a writer besides single values. */
public interface FormWriter extends ValueWriter {
    /** Writes {@code null}. */
    void writeNull();

    /** A reference as a key, or null if its entity is gone. */
    @Nullable
    String keyOf(long stored);

    /** The items of a set in the order that it is written, without those that would be written twice or as nothing. */
    <V> Collection<V> inWrittenOrder(Collection<V> items, ValueForm<V> form);

    /** Sees a long that is not declared to be or not to be an entity, before it is written. */
    void noteUnmarked(long value, String field);
}
