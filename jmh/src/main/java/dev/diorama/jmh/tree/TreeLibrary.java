package dev.diorama.jmh.tree;

/** The scene graphs that are compared. */
public enum TreeLibrary {
    DIORAMA,
    DIORAMA_TWO_THREADS,
    JOML,
    LIBGDX,
    JME3;

    Tree create(int capacity) {
        return switch (this) {
            case DIORAMA -> new DioramaTree(capacity, 1);
            case DIORAMA_TWO_THREADS -> new DioramaTree(capacity, 2);
            case JOML -> new JomlTree(capacity);
            case LIBGDX -> new GdxTree(capacity);
            case JME3 -> new JmeTree(capacity);
        };
    }
}
