package dev.diorama.spi.form;

import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * For generated code: a value that may be absent, which a file holds as {@code null}.
 *
 * @param <V> the value's type
 */
public final class OptionalForm<V> extends ItemsForm<Optional<V>, V> {
    /** An optional value of this form. */
    public OptionalForm(ValueForm<V> item) {
        super(item);
    }

    @Override
    Collection<V> itemsOf(Optional<V> value) {
        return value.isPresent() ? List.of(value.get()) : List.of();
    }

    @Override
    Optional<V> holding(List<V> items) {
        return items.isEmpty() ? Optional.empty() : Optional.of(items.get(0));
    }

    @Override
    public Optional<V> read(ValueReader in, Optional<V> fallback) {
        return Optional.ofNullable(((FormReader) in).readOptional(item));
    }

    @Override
    public void write(Optional<V> value, ValueWriter out) {
        if (value.isPresent()) {
            item.write(value.get(), out);
        } else {
            ((FormWriter) out).writeNull();
        }
    }
}
