package dev.diorama.processor.read;

/** Stops reading one field or method at its first error. */
final class InvalidCode extends Exception {
    private static final long serialVersionUID = 1;

    final Misuse misuse;

    InvalidCode(Misuse misuse, String reason) {
        super(reason, null, false, false);
        this.misuse = misuse;
    }
}
