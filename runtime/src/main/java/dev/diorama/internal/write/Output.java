package dev.diorama.internal.write;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.trait.ValueWriter;
import java.util.Base64;

/** Where entries are written: text or a tree. It knows whose row is being written, for what no column holds. */
public abstract class Output implements ValueWriter {
    private WritableEntity subject = WritableEntity.NOBODY;

    final void about(WritableEntity current) {
        subject = current;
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
