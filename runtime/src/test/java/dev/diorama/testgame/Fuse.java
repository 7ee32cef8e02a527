package dev.diorama.testgame;

import dev.diorama.annotations.SavedWith;
import dev.diorama.annotations.Trait;
import dev.diorama.trait.FieldCodec;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;

/** A trait that fails to save while it is lit, and whose codec can be told to misbehave. */
@Trait
public record Fuse(@SavedWith(Codec.class) String state) {
    public static final class Codec implements FieldCodec<String> {
        @Override
        public String initial() {
            return "";
        }

        @Override
        public String read(ValueReader in) {
            return in.readString("");
        }

        @Override
        public void write(String value, ValueWriter out) {
            if (value.equals("lit")) {
                throw new IllegalStateException("bang");
            }
            switch (value) {
                case "nothing" -> {}
                case "twice" -> {
                    out.writeLong(1);
                    out.writeLong(2);
                }
                case "unclosed" -> out.beginObject();
                case "one name twice" -> {
                    out.beginObject();
                    out.name("a");
                    out.writeLong(1);
                    out.name("a");
                    out.writeLong(2);
                    out.endObject();
                }
                case "overclosed" -> out.endObject();
                case "entity" -> out.writeEntity(1);
                default -> out.writeString(value);
            }
        }

        @Override
        public String copy(String value) {
            return value;
        }
    }
}
