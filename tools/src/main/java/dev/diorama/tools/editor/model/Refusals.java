package dev.diorama.tools.editor.model;

import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import org.jspecify.annotations.Nullable;

/** The editor's ways of saying no. */
public final class Refusals {
    private Refusals() {}

    public static ProblemException edit(String message) {
        return of("edit-refused", message);
    }

    public static void refuseIf(@Nullable String objection) {
        if (objection != null) {
            throw edit(objection);
        }
    }

    public static ProblemException of(String code, String message) {
        return new ProblemException(code, Place.NOWHERE, message);
    }

    public static ProblemException exists(String path) {
        return new ProblemException("file-exists", Place.of(path), path + " exists, and was not overwritten.");
    }

    static ProblemException changedOnDisk(String path) {
        return new ProblemException(
                "changed-on-disk",
                Place.of(path),
                "The file has changed on disk since the editor read it, so it was not overwritten.");
    }
}
