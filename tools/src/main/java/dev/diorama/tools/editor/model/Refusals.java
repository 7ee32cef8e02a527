package dev.diorama.tools.editor.model;

import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;

/** The editor's ways of saying no. */
public final class Refusals {
    private Refusals() {}

    public static ProblemException edit(String message) {
        return of("edit-refused", message);
    }

    public static ProblemException of(String code, String message) {
        return new ProblemException(code, Place.NOWHERE, message);
    }

    static ProblemException changedOnDisk(String path) {
        return new ProblemException(
                "changed-on-disk",
                Place.of(path),
                "The file has changed on disk since the editor read it, so it was not overwritten.");
    }
}
