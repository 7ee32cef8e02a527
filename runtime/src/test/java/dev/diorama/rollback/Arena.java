package dev.diorama.rollback;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.OnDestroy;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.SavedWith;
import dev.diorama.annotations.Trait;
import dev.diorama.annotations.TraitModule;
import dev.diorama.trait.FieldCodec;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** A game that does a bit of everything, and is a function of its inputs alone. */
@TraitModule
public interface Arena {
    @Trait
    record Drift(float x, float y, @RuntimeOnly int age) {}

    @Trait
    record Hull(int points, @RuntimeOnly Object body) {}

    @Trait
    record Hunter(
            @EntityId long preyId,
            @EntityId(onDestroy = OnDestroy.CLEAR) Set<Long> seenIds) {}

    @Trait
    record Tether(@EntityId(onDestroy = OnDestroy.DESTROY) long anchorId) {}

    @Trait
    record Cargo(
            Map<String, Integer> goods,
            @SavedWith(Log.class) StringBuilder log) {}

    @Trait
    record Spark(int fuse) {}

    final class Log implements FieldCodec<StringBuilder> {
        /** Stands for a change to the game's code. */
        public static final AtomicReference<String> HEADING = new AtomicReference<>("");

        @Override
        public StringBuilder initial() {
            return new StringBuilder(HEADING.get());
        }

        @Override
        public StringBuilder read(ValueReader in) {
            return new StringBuilder(in.readString(""));
        }

        @Override
        public void write(StringBuilder value, ValueWriter out) {
            out.writeString(value.toString());
        }

        @Override
        public StringBuilder copy(StringBuilder value) {
            return new StringBuilder(value);
        }

        @Override
        public boolean same(StringBuilder a, StringBuilder b) {
            return a.compareTo(b) == 0;
        }
    }
}
