package dev.diorama.spi;

/** Rewrites the references of a row. */
@FunctionalInterface
public interface ReferenceMapper {
    /** A result that takes the reference out of its collection, and in a plain field means none. */
    long DROP = Long.MIN_VALUE;

    /** The value to store in place of {@code stored}, which is never 0. */
    long map(long stored, ReferenceField field);
}
