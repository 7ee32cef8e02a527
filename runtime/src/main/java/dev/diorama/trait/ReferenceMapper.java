package dev.diorama.trait;

/** Rewrites the references of a row. */
@FunctionalInterface
public interface ReferenceMapper {
    /** Shows a target that is not loaded as none. */
    ReferenceMapper HIDE_PENDING = (stored, field) -> Math.max(stored, 0);

    /** The value to store in place of {@code stored}, which is never 0. */
    long map(long stored, ReferenceField field);
}
