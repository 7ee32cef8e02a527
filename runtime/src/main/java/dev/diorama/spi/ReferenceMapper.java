package dev.diorama.spi;

/** Rewrites the references of a row. */
@FunctionalInterface
public interface ReferenceMapper {

    /** The value to store in place of {@code stored}, which is never 0. */
    long map(long stored, ReferenceField field);
}
