package dev.diorama.jmh.compare;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs a trial in a JVM of its own, through JMH. */
final class Forks {
    private Forks() {}

    /** One figure per measured iteration: the benchmark's own reading if it takes one, or else nanoseconds a call. */
    static List<Double> run(Trial trial, Effort effort) {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(trial.benchmark()) + "$")
                .forks(1)
                .warmupIterations(effort.warmups())
                .warmupTime(TimeValue.milliseconds(effort.millis()))
                .measurementIterations(effort.samples())
                .measurementTime(TimeValue.milliseconds(effort.millis()))
                .timeUnit(TimeUnit.NANOSECONDS)
                .jvmArgsAppend(trial.jvmArgs().toArray(String[]::new))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        trial.params().forEach(options::param);
        try {
            return new Runner(options.build())
                    .runSingle().getBenchmarkResults().stream()
                            .flatMap(fork -> fork.getIterationResults().stream())
                            .map(Forks::score)
                            .toList();
        } catch (RunnerException failure) {
            throw new IllegalStateException(trial.benchmark() + " " + trial.params() + " failed.", failure);
        }
    }

    private static double score(IterationResult iteration) {
        Result<?> reading = iteration.getSecondaryResults().get("reading");
        return reading == null ? iteration.getPrimaryResult().getScore() : reading.getScore();
    }
}
