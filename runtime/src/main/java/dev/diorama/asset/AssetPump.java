package dev.diorama.asset;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemListener;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Runs the game's loaders for an {@link AssetGraph}, always outside its monitor. */
final class AssetPump {
    private final AssetGraph graph;
    private final Executor workers;
    private final Runnable wake;
    private final ProblemListener problems;

    AssetPump(AssetGraph graph, Executor workers, Runnable wake, ProblemListener problems) {
        this.graph = graph;
        this.workers = workers;
        this.wake = wake;
        this.problems = problems;
    }

    /** Follows every change to the graph: hands new reads to workers, and wakes the game thread if it has work. */
    void dispatch() {
        while (true) {
            Attempt attempt;
            synchronized (graph) {
                attempt = graph.unstarted.poll();
            }
            if (attempt == null) {
                break;
            }
            try {
                workers.execute(() -> read(attempt));
            } catch (RejectedExecutionException e) {
                fail(attempt, e);
            }
        }
        if (hasWork()) {
            wake.run();
        }
    }

    boolean hasWork() {
        synchronized (graph) {
            return graph.hasWork();
        }
    }

    private void read(Attempt attempt) {
        synchronized (graph) {
            if (attempt.slot.attempt != attempt) {
                return;
            }
        }
        try {
            Decoded<?, ?> decoded = attempt.read();
            boolean closed;
            synchronized (graph) {
                closed = graph.closed;
                if (!closed) {
                    graph.read(attempt, decoded);
                }
            }
            if (closed) {
                free(decoded::discard);
            }
        } catch (IOException | RuntimeException | Error e) {
            // Errors too: a load would otherwise wait for this asset for ever.
            fail(attempt, e);
        }
        dispatch();
    }

    private void fail(Attempt attempt, Throwable thrown) {
        MissingAsset failure = attempt.explain(thrown);
        synchronized (graph) {
            graph.failed(attempt, failure);
        }
    }

    /** Does one piece of the game thread's work; false if there was none. */
    boolean step() {
        Runnable step = nextStep();
        if (step != null) {
            step.run();
        }
        return step != null;
    }

    private @Nullable Runnable nextStep() {
        synchronized (graph) {
            if (graph.needsSweep) {
                graph.sweep();
            }
            Runnable garbage = graph.garbage.poll();
            if (garbage != null) {
                return () -> free(garbage);
            }
            while (!graph.jobs.isEmpty()) {
                Runnable step = nextStepOf(graph.jobs.element());
                if (step != null) {
                    return step;
                }
            }
            return null;
        }
    }

    /** Null if the job has been parked, or must plan again. */
    private @Nullable Runnable nextStepOf(Job job) {
        if (job.plan.isEmpty()) {
            AssetSlot reading = graph.plan(job);
            if (reading != null) {
                reading.parked.add(graph.jobs.remove());
                return null;
            }
            if (job.plan.isEmpty()) {
                graph.jobs.remove();
                List<MissingAsset> failures = job.failures();
                return () -> finish(job, failures);
            }
        }
        Attempt attempt = job.plan.remove().attempt;
        if (attempt == null) {
            return null;
        }
        Decoded<?, ?> decoded = attempt.decoded;
        if (decoded == null || attempt.needs.stream().anyMatch(AssetSlot::isReading)) {
            job.plan.clear();
            return null;
        }
        // The data is the loader's from here on, so nothing may discard or upload it again.
        attempt.decoded = null;
        Map<AssetSlot.Key, Upload> ready = attempt.readyNeeds();
        return () -> upload(job, attempt, decoded, ready);
    }

    private void upload(Job job, Attempt attempt, Decoded<?, ?> decoded, Map<AssetSlot.Key, Upload> ready) {
        try {
            Upload upload = Attempt.upload(decoded, attempt.needs, ready);
            synchronized (graph) {
                graph.uploaded(attempt, upload, job);
            }
        } catch (RuntimeException | Error e) {
            fail(attempt, e);
        }
        dispatch();
    }

    private void finish(Job job, List<MissingAsset> failures) {
        if (job.isReload) {
            for (MissingAsset failure : failures) {
                problems.report(Problem.warning(
                        "asset-reload-failed",
                        Place.NOWHERE,
                        "The " + failure.kind() + " \"" + failure.reference() + "\" stays as it was. "
                                + failure.message()));
            }
        }
        job.done.complete(failures);
    }

    private void free(Runnable disposal) {
        try {
            disposal.run();
        } catch (RuntimeException e) {
            problems.report(
                    Problem.warning(
                            "asset-dispose-failed", Place.NOWHERE, "A loader threw while freeing an asset: " + e),
                    e);
        }
    }
}
