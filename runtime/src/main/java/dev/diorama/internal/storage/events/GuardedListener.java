package dev.diorama.internal.storage.events;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemListener;
import org.jspecify.annotations.Nullable;

/** A game's listener, which is told of findings in the middle of a change and so must not be able to stop one. */
public final class GuardedListener implements ProblemListener {
    private final ProblemListener listener;
    private @Nullable HookRunner runner;

    public GuardedListener(ProblemListener listener) {
        this.listener = listener;
    }

    /** Has an {@link Error}, such as a test's failed assertion, thrown on once the change is complete. */
    public void passErrorsTo(HookRunner world) {
        runner = world;
    }

    @Override
    public void report(Problem problem) {
        guard(problem, () -> listener.report(problem));
    }

    @Override
    public void report(Problem problem, Throwable cause) {
        guard(problem, () -> listener.report(problem, cause));
    }

    private void guard(Problem problem, Runnable call) {
        try {
            call.run();
        } catch (Throwable failure) {
            if (runner != null && failure instanceof Error error) {
                runner.throwLater(error);
            } else {
                ProblemListener.logging()
                        .report(
                                Problem.error(
                                        "listener-failed", Place.NOWHERE, "The problem listener threw on " + problem),
                                failure);
            }
        }
    }
}
