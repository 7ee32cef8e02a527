package dev.diorama.spi.form;

import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.trait.FieldCodec;
import dev.diorama.trait.ValueWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a game's codec to one whole value. Anything else would damage the data around it, so it fails the save. */
final class OneValueWriter implements ValueWriter {
    private final FieldCodec<?> codec;
    private final ValueWriter out;

    /** For each open object its names so far, and null for each open array. */
    private final List<@Nullable Set<String>> open = new ArrayList<>();

    private boolean valueIsDue = true;

    private OneValueWriter(FieldCodec<?> codec, ValueWriter out) {
        this.codec = codec;
        this.out = out;
    }

    static <V> void write(FieldCodec<V> codec, V value, ValueWriter out) {
        OneValueWriter checked = new OneValueWriter(codec, out);
        codec.write(value, checked);
        checked.require(checked.open.isEmpty(), "left an object or array open");
        checked.require(!checked.valueIsDue, "wrote nothing");
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw refusal("must write exactly one value, but " + otherwise + ".");
        }
    }

    private ProblemException refusal(String fault) {
        return new ProblemException(
                "codec-failed", Place.NOWHERE, "The codec " + codec.getClass().getName() + " " + fault);
    }

    private @Nullable Set<String> openNames() {
        return open.isEmpty() ? null : open.get(open.size() - 1);
    }

    private boolean isInArray() {
        return !open.isEmpty() && openNames() == null;
    }

    private void beginValue() {
        require(valueIsDue || isInArray(), open.isEmpty() ? "wrote a second" : "gave a value in an object no name");
        valueIsDue = false;
    }

    @Override
    public void name(String name) {
        Set<String> names = openNames();
        require(names != null && !valueIsDue, "wrote a name where none belongs");
        require(names != null && names.add(name), "gave an object one name twice");
        valueIsDue = true;
        out.name(name);
    }

    @Override
    public void beginObject() {
        beginValue();
        open.add(new HashSet<>());
        out.beginObject();
    }

    @Override
    public void endObject() {
        require(openNames() != null && !valueIsDue, "ended an object that was not open or not whole");
        open.remove(open.size() - 1);
        out.endObject();
    }

    @Override
    public void beginArray() {
        beginValue();
        open.add(null);
        out.beginArray();
    }

    @Override
    public void endArray() {
        require(isInArray(), "ended an array that was not open");
        open.remove(open.size() - 1);
        out.endArray();
    }

    @Override
    public void writeBoolean(boolean value) {
        beginValue();
        out.writeBoolean(value);
    }

    @Override
    public void writeLong(long value) {
        beginValue();
        out.writeLong(value);
    }

    @Override
    public void writeFloat(float value) {
        beginValue();
        out.writeFloat(value);
    }

    @Override
    public void writeDouble(double value) {
        beginValue();
        out.writeDouble(value);
    }

    @Override
    public void writeString(String value) {
        beginValue();
        out.writeString(value);
    }

    @Override
    public void writeBytes(byte[] value) {
        beginValue();
        out.writeBytes(value);
    }

    @Override
    public void writeEntity(long value) {
        throw refusal("wrote an entity, which no load could bind again. Keep it in an @EntityId field of its own.");
    }

    @Override
    public void writeWorldOwned(String value) {
        throw refusal("called writeWorldOwned, which is only for generated code.");
    }
}
