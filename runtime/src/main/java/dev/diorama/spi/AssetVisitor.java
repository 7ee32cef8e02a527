package dev.diorama.spi;

/** Sees the asset references of a row. */
@FunctionalInterface
public interface AssetVisitor {
    /** Sees one reference, which may be empty, and the kind that its {@code @AssetRef} names. */
    void visit(String kind, String reference);
}
