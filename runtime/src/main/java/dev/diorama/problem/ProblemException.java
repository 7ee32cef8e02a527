package dev.diorama.problem;

import org.jspecify.annotations.Nullable;

/** Work that was refused, with the finding that says why. */
public class ProblemException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Problem problem;

    /** A refusal with no other exception behind it. */
    public ProblemException(String code, Place place, String message) {
        this(Problem.error(code, place, message), null);
    }

    /** A refusal that {@code cause} led to. */
    public ProblemException(Problem problem, @Nullable Throwable cause) {
        super(problem.toString(), cause);
        this.problem = problem;
    }

    /** The finding. */
    public Problem problem() {
        return problem;
    }
}
