package dev.diorama.problem;

import java.util.logging.Level;
import java.util.logging.Logger;

/** Takes findings. */
@FunctionalInterface
public interface ProblemListener {
    /** Takes one finding. */
    void report(Problem problem);

    /** Takes a finding that an exception in the game's own code led to. */
    default void report(Problem problem, Throwable cause) {
        report(problem);
    }

    /** The default listener, which writes to the {@code dev.diorama} logger. */
    static ProblemListener logging() {
        return new ProblemListener() {
            @Override
            public void report(Problem problem) {
                Logger.getLogger("dev.diorama").log(level(problem), problem::toString);
            }

            @Override
            public void report(Problem problem, Throwable cause) {
                Logger.getLogger("dev.diorama").log(level(problem), cause, problem::toString);
            }
        };
    }

    private static Level level(Problem problem) {
        return problem.severity() == Problem.Severity.ERROR ? Level.SEVERE : Level.WARNING;
    }
}
