package dev.diorama.internal.cooked;

import dev.diorama.internal.files.ByteSource;
import dev.diorama.spi.form.ChoiceForm;
import dev.diorama.spi.form.FormReader;
import dev.diorama.spi.form.ValueForm;
import dev.diorama.trait.FieldNames;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads what {@link BinaryWriter} wrote. It throws on anything else, as when a codec has changed since. */
final class BinaryReader implements FormReader {
    private final ByteSource in;
    private final List<String> texts = new ArrayList<>();

    /** A case's opening brace has been read, for the sake of its name. */
    private boolean isInCase;

    BinaryReader(ByteSource in) {
        this.in = in;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalStateException("A value is not in the form that was cooked.");
        }
    }

    private boolean takes(int tag) {
        return in.peek() == tag && in.count() == tag;
    }

    private String text() {
        require(takes(BinaryWriter.TEXT));
        int known = in.count();
        if (known == 0) {
            texts.add(in.text());
        }
        return texts.get((known == 0 ? texts.size() : known) - 1);
    }

    private int indexIn(FieldNames names) {
        int index = names.indexOf(text());
        require(index >= 0);
        return index;
    }

    @Override
    public boolean readBoolean(boolean fallback) {
        boolean value = takes(BinaryWriter.TRUE);
        require(value || takes(BinaryWriter.FALSE));
        return value;
    }

    @Override
    public int readInt(int fallback, int min, int max) {
        long value = readLong(fallback);
        require(value >= min && value <= max);
        return (int) value;
    }

    @Override
    public long readLong(long fallback) {
        require(takes(BinaryWriter.LONG));
        return in.readLong();
    }

    @Override
    public float readFloat(float fallback) {
        require(takes(BinaryWriter.FLOAT));
        return Float.intBitsToFloat(in.readInt());
    }

    @Override
    public double readDouble(double fallback) {
        require(takes(BinaryWriter.DOUBLE));
        return Double.longBitsToDouble(in.readLong());
    }

    @Override
    public char readChar(char fallback) {
        return text().charAt(0);
    }

    @Override
    public String readString(String fallback) {
        return text();
    }

    @Override
    public byte[] readBytes(byte[] fallback) {
        return Base64.getDecoder().decode(text());
    }

    @Override
    public int readRgb(int fallback) {
        return readInt(fallback);
    }

    @Override
    public int readEnum(FieldNames names, int fallback) {
        return indexIn(names);
    }

    @Override
    public long readEntity(long fallback) {
        return readLong(fallback);
    }

    @Override
    public void readWorldOwned(String field) {
        require(false);
    }

    @Override
    public boolean beginObject() {
        require(isInCase || takes(BinaryWriter.OBJECT));
        isInCase = false;
        return true;
    }

    @Override
    public int nextField(FieldNames names) {
        return takes(BinaryWriter.END) ? -1 : indexIn(names);
    }

    @Override
    public @Nullable String nextKey() {
        return takes(BinaryWriter.END) ? null : text();
    }

    @Override
    public boolean beginArray() {
        require(takes(BinaryWriter.ARRAY));
        return true;
    }

    @Override
    public boolean nextItem() {
        return !takes(BinaryWriter.END);
    }

    @Override
    public <V> List<V> readItems(ValueForm<V> item, boolean isSet) {
        List<V> items = new ArrayList<>();
        for (beginArray(); nextItem(); ) {
            items.add(item.read(this));
        }
        return items;
    }

    @Override
    public <K, V> Map<K, V> readEntries(ValueForm<K> key, ValueForm<V> value) {
        Map<K, V> entries = new LinkedHashMap<>();
        beginObject();
        for (String text = nextKey(); text != null; text = nextKey()) {
            entries.put(Objects.requireNonNull(key.parseKey(text, this)), value.read(this));
        }
        return entries;
    }

    @Override
    public <V> @Nullable V readOptional(ValueForm<V> item) {
        return takes(BinaryWriter.NULL) ? null : item.read(this);
    }

    @Override
    public <V> V readCase(FieldNames names, List<? extends ValueForm<? extends V>> cases) {
        require(beginObject() && ChoiceForm.TYPE.equals(nextKey()));
        int index = indexIn(names);
        isInCase = true;
        return cases.get(index).read(this);
    }

    @Override
    public UUID readUuid(UUID fallback) {
        return UUID.fromString(text());
    }

    @Override
    public long entityNamed(String guid) {
        return Long.parseLong(guid);
    }
}
