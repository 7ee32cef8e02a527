package dev.diorama.internal.storage.events;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.diorama.internal.storage.Storage;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.world.HookCause;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Calls a game's code in the middle of a change. It keeps a cascade of any length off the stack, and knows when the
 * outermost change is over, so that the world is again one that a system could see.
 */
public final class HookRunner {
    /** What a hook this deep sets off runs when that hook returns, instead of inside it. */
    private static final int DEEPEST = 32;

    private static final int MOST_SUPPRESSED = 16;

    private static final HookCause[] CAUSES = HookCause.values();

    private final Storage storage;
    private final Queue<Runnable> postponed = new ArrayDeque<>();
    private final Queue<Runnable> awaitingSettled = new ArrayDeque<>();
    private int openChanges;
    private int depth;
    private int unfinished;
    private @Nullable Error pendingError;
    private boolean catchingUp;

    // Each spares every hook a look into a queue.
    private boolean anyAwaiting;
    private boolean anyPostponed;
    /** An ordinal, or -1. Storing a reference would cost each hook two of the collector's barriers. */
    private int cause = -1;

    HookRunner(Storage storage) {
        this.storage = storage;
    }

    /** Begins a change of several steps. Each call needs its {@link #endChange}. */
    public void beginChange() {
        openChanges++;
    }

    public void endChange() {
        openChanges--;
        while (anyAwaiting && openChanges == 0) {
            Runnable work = awaitingSettled.remove();
            anyAwaiting = !awaitingSettled.isEmpty();
            unfinished++;
            try {
                work.run();
            } finally {
                unfinished--;
            }
        }
        if (pendingError != null) {
            throwIfDue();
        }
    }

    /** Deals with what a game's code has thrown: an exception is reported, and an error waits to be thrown on. */
    public void failed(String code, String what, Throwable failure) {
        if (failure instanceof Error error) {
            throwLater(error);
        } else {
            storage.problems.report(Problem.error(code, Place.NOWHERE, what + " threw " + failure), failure);
        }
    }

    @SuppressWarnings("ReferenceEquality") // An error cannot suppress itself.
    public void throwLater(Error error) {
        if (pendingError == null) {
            pendingError = error;
        } else if (pendingError != error && pendingError.getSuppressed().length < MOST_SUPPRESSED) {
            pendingError.addSuppressed(error);
        }
    }

    /** Throws the error that waits, unless a change or {@link #finishing} work is under way. */
    public void throwIfDue() {
        Error error = pendingError;
        if (error != null && openChanges == 0 && unfinished == 0) {
            pendingError = null;
            throw error;
        }
    }

    /** Runs work that is several changes, and that no error from a game's code may cut short. */
    public void finishing(Runnable work) {
        beginFinishing();
        try {
            work.run();
        } finally {
            endFinishing();
        }
    }

    public void beginFinishing() {
        unfinished++;
    }

    public void endFinishing() {
        unfinished--;
        throwIfDue();
    }

    /** Runs some steps as one change. */
    public void asOneChange(Runnable steps) {
        beginChange();
        try {
            steps.run();
        } finally {
            endChange();
        }
    }

    /** Runs a game's callback in the middle of work that must go on whatever it does. False if it threw. */
    @CanIgnoreReturnValue
    public boolean guard(String what, Runnable callback) {
        try {
            callback.run();
            return true;
        } catch (Throwable failure) {
            failed("listener-failed", what, failure);
            return false;
        }
    }

    public boolean isSettled() {
        return openChanges == 0;
    }

    /** Whether any work waits for the change to be over. */
    public boolean isAwaited() {
        return !awaitingSettled.isEmpty();
    }

    /** Runs work now, or when the change that is under way is over. It must not throw. */
    public void whenSettled(Runnable work) {
        if (isSettled()) {
            work.run();
        } else {
            awaitingSettled.add(work);
            anyAwaiting = true;
        }
    }

    /** Why the innermost hook is running; null outside one, and in an activation hook. */
    public @Nullable HookCause cause() {
        return cause < 0 ? null : CAUSES[cause];
    }

    /** Whether hooks must be {@linkplain #postpone postponed}. */
    boolean isTooDeep() {
        return depth >= DEEPEST;
    }

    void postpone(Runnable hooks) {
        postponed.add(hooks);
        anyPostponed = true;
    }

    /** Runs one hook, inside a change that the caller has begun. */
    @SuppressWarnings("EnumOrdinal") // It never leaves this class.
    void run(HookList.Entry entry, long entity, Object detail, @Nullable HookCause why) {
        if (entry.cancelled) {
            return;
        }
        int outer = cause;
        cause = why == null ? -1 : why.ordinal();
        depth++;
        try {
            entry.hook.run(entity, detail);
        } catch (Throwable failure) {
            // The world is between two states here, so the change must go on to its end.
            report(entry, failure);
        } finally {
            depth--;
            cause = outer;
        }
        if (anyPostponed && !catchingUp) {
            catchUp();
        }
    }

    private void report(HookList.Entry entry, Throwable failure) {
        String name = storage.registry.types().get(entry.trait).name();
        failed("hook-failed", "A hook on " + name, failure);
    }

    private void catchUp() {
        catchingUp = true;
        try {
            while (!postponed.isEmpty()) {
                postponed.remove().run();
            }
        } finally {
            catchingUp = false;
            anyPostponed = !postponed.isEmpty();
        }
    }
}
