package dev.diorama.problem;

import java.io.Serializable;

/**
 * One finding. It prints as {@code file:line:column: code: message}.
 *
 * @param code a stable name such as {@code unknown-trait}
 * @param message the cause and the fix
 */
public record Problem(Severity severity, String code, Place place, String message) implements Serializable {
    /** How much a finding weighs. */
    public enum Severity {
        /** The work went on and nothing was lost. */
        WARNING,
        /** The work was refused, or the data is broken. */
        ERROR
    }

    /** A finding that lets the work go on. */
    public static Problem warning(String code, Place place, String message) {
        return new Problem(Severity.WARNING, code, place, message);
    }

    /** A finding that stops the work or marks data as broken. */
    public static Problem error(String code, Place place, String message) {
        return new Problem(Severity.ERROR, code, place, message);
    }

    @Override
    public String toString() {
        return (place.file().isEmpty() ? "" : place + ": ") + code + ": " + message;
    }
}
