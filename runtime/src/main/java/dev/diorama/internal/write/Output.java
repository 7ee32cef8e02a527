package dev.diorama.internal.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.spi.form.FormWriter;
import dev.diorama.spi.form.ValueForm;
import java.util.Base64;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where entries are written: text or a tree. It knows whose row is being written, for what no column holds. */
public abstract class Output implements FormWriter {
    private WritableEntity subject = WritableEntity.NOBODY;

    /** Names the entities that are keys or decide an order, which an outline must not reduce. */
    private WritableEntity real = WritableEntity.NOBODY;

    public final void about(WritableEntity current, WritableEntity unreduced) {
        subject = current;
        real = unreduced;
    }

    @Override
    public final void writeNull() {
        writeTree(NullNode.getInstance());
    }

    @Override
    public final @Nullable String keyOf(long stored) {
        String name = real.spell(stored).toString();
        return name.isEmpty() && stored != 0 ? null : name;
    }

    @Override
    public final <V> Collection<V> inWrittenOrder(Collection<V> items, ValueForm<V> form) {
        Map<String, V> byText = new TreeMap<>();
        for (V item : items) {
            if (!(item instanceof Long entity) || keyOf(entity) != null) {
                JsonNode written = TreeOutput.capture(out -> {
                    out.about(real, real);
                    form.write(item, out);
                });
                byText.putIfAbsent(written.isTextual() ? written.textValue() : JsonTrees.text(written), item);
            }
        }
        return byText.values();
    }

    @Override
    public final void noteUnmarked(long value, String field) {
        subject.noteUnmarked(value, field);
    }

    public abstract void writeTree(JsonNode tree);

    /** Writes a guid or a member key as a string, and a localId as a number. */
    public final void writeReference(Object spelling) {
        if (spelling instanceof Long id) {
            writeLong(id);
        } else {
            writeString((String) spelling);
        }
    }

    @Override
    public final void writeEntity(long stored) {
        writeReference(subject.spell(stored));
    }

    @Override
    public final void writeWorldOwned(String field) {
        switch (field) {
            case "isActive" -> writeBoolean(subject.isActive());
            case "parentId" -> writeReference(subject.parent());
            default -> writeString(subject.guid());
        }
    }

    @Override
    public final void writeBytes(byte[] value) {
        writeString(Base64.getEncoder().encodeToString(value));
    }
}
