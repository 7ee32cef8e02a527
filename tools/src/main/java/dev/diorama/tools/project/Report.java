package dev.diorama.tools.project;

import dev.diorama.problem.Problem;
import java.util.List;

/**
 * The outcome of a run over files. Its paths, and those in its findings, are relative to the project's root.
 *
 * @param files the files that the run checked, changed or packaged
 * @param problems its findings
 */
public record Report(List<String> files, List<Problem> problems) {
    /** Copies the lists. */
    public Report {
        files = List.copyOf(files);
        problems = List.copyOf(problems);
    }

    /** Whether any finding is an error. */
    public boolean hasErrors() {
        return problems.stream().anyMatch(problem -> problem.severity() == Problem.Severity.ERROR);
    }
}
