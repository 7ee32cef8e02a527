package dev.diorama.problem;

import java.io.Serializable;

/**
 * Where a finding is.
 *
 * @param file the file as the user named it; empty when the finding has none
 * @param line counted from 1; 0 when unknown
 * @param column counted from 1; 0 when unknown
 */
public record Place(String file, int line, int column) implements Serializable {
    /** The place of a finding about the running world. */
    public static final Place NOWHERE = new Place("", 0, 0);

    /** A file as a whole. */
    public static Place of(String file) {
        return new Place(file, 0, 0);
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line + ":" + column;
    }
}
