package dev.diorama.internal.loading;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemListener;

/** A game's listener, which is told of findings in the middle of a swap and so must not be able to stop one. */
public record GuardedListener(ProblemListener listener) implements ProblemListener {
    @Override
    public void report(Problem problem) {
        guard(problem, () -> listener.report(problem));
    }

    @Override
    public void report(Problem problem, Throwable cause) {
        guard(problem, () -> listener.report(problem, cause));
    }

    private static void guard(Problem problem, Runnable call) {
        try {
            call.run();
        } catch (Throwable failure) {
            ProblemListener.logging()
                    .report(
                            Problem.error("listener-failed", Place.NOWHERE, "The problem listener threw on " + problem),
                            failure);
        }
    }
}
