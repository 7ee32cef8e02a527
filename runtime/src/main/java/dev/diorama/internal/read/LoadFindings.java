package dev.diorama.internal.read;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemListener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a load has found, held until it is known to count. A file's thousandth use of a trait says nothing new. */
public final class LoadFindings implements ProblemListener {
    private final List<Problem> problems = new ArrayList<>();
    private final Set<List<String>> seen = new HashSet<>();

    @Override
    public void report(Problem problem) {
        if (seen.add(List.of(problem.place().file(), problem.message()))) {
            problems.add(problem);
        }
    }

    public void warn(String code, Place place, String message) {
        report(Problem.warning(code, place, message));
    }

    public List<Problem> list() {
        return List.copyOf(problems);
    }
}
