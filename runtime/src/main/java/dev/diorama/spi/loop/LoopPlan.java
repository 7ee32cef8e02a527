package dev.diorama.spi.loop;

import dev.diorama.world.Filter;
import java.util.List;

/** What an {@code @Each} method asks of a world. For generated code. Immutable. */
public final class LoopPlan {
    final String name;
    final Filter filter;
    final List<Class<?>> cursors;
    final List<Class<?>> written;
    final boolean checked;

    /**
     * Describes a loop.
     *
     * @param cursors the traits that {@link Chunk#cursor} gives, by position
     * @param written the traits that the method takes as refs
     * @param checked whether the method may change the world's structure
     */
    public LoopPlan(String name, Filter filter, List<Class<?>> cursors, List<Class<?>> written, boolean checked) {
        this.name = name;
        this.filter = filter;
        this.cursors = List.copyOf(cursors);
        this.written = List.copyOf(written);
        this.checked = checked;
    }
}
