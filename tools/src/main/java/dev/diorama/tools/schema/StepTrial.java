package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.problem.ProblemException;
import dev.diorama.trait.MigrationStep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds out whether a game's steps handle a change, by running them on a made-up entity of the older schema. A node's line
 * tells where it came from: 2 for the value in question, 1 for the rest of the sample, and none for what a step has set.
 */
public final class StepTrial {
    private static final int AROUND = 1;
    private static final int IN_QUESTION = 2;

    private final List<MigrationStep> steps;
    private final Schema newer;

    /** {@code newer} has every trait of the new build. */
    public StepTrial(List<MigrationStep> steps, Schema newer) {
        this.steps = new Migrations(steps, newer.registry()).steps();
        this.newer = newer;
    }

    static JsonNode around(JsonNode sample) {
        return JsonTrees.parse("", JsonTrees.text(sample));
    }

    static JsonNode inQuestion(JsonNode sample) {
        return JsonTrees.parse("", "\n" + JsonTrees.text(sample));
    }

    /**
     * Whether the new build reads a trait's sample once steps have run. A schema does not say which steps are newer than
     * it, so each is tried as the first.
     *
     * @param failures gets the message of each step that threw
     */
    boolean handles(ObjectNode alone, Schema older, Set<String> failures) {
        List<MigrationStep> related = stepsFrom(alone.fieldNames().next());
        // A step that merges traits may need them all.
        ObjectNode together = alone.deepCopy();
        for (FieldSchema trait : older.traits()) {
            if (related.stream().anyMatch(step -> traitsOf(step).contains(newer.currentName(trait.name)))) {
                together.putIfAbsent(trait.name, around(Samples.of(trait)));
            }
        }
        boolean isRefusedAsItIs = isRefused(alone);
        for (int first = related.size() - 1; first >= 0; first--) {
            for (ObjectNode traits : List.of(alone, together)) {
                try {
                    ObjectNode after = traits.deepCopy();
                    Set<String> absent =
                            new Migrations(related.subList(first, related.size()), newer.registry()).tryOn(after);
                    if (absent.stream().anyMatch(field -> !isInNewer(field))) {
                        // It reads a field from before the older schema, so it has been released already.
                        continue;
                    }
                    // A value that is read either way may still mean something else, so it must have been replaced.
                    if (!isRefused(after) && (isRefusedAsItIs || !holdsQuestion(after))) {
                        return true;
                    }
                } catch (ProblemException failure) {
                    failures.add(failure.problem().message());
                }
            }
        }
        return false;
    }

    private Set<String> traitsOf(MigrationStep step) {
        return step.versions().keySet().stream().map(newer::currentName).collect(Collectors.toSet());
    }

    /** The steps of a trait, and the later ones of each trait that those reach. */
    private List<MigrationStep> stepsFrom(String trait) {
        Set<String> reached = new HashSet<>(Set.of(newer.currentName(trait)));
        List<MigrationStep> related = new ArrayList<>();
        for (MigrationStep step : steps) {
            if (!Collections.disjoint(traitsOf(step), reached)) {
                reached.addAll(traitsOf(step));
                related.add(step);
            }
        }
        return related;
    }

    private boolean isInNewer(String field) {
        FieldSchema trait = newer.trait(field.substring(0, field.indexOf('.')));
        return trait != null && trait.field(field.substring(field.indexOf('.') + 1)) != null;
    }

    private static int lineOf(JsonNode node) {
        return JsonTrees.placeOf("", node).line();
    }

    private static boolean holdsQuestion(JsonNode node) {
        return lineOf(node) == IN_QUESTION || node.valueStream().anyMatch(StepTrial::holdsQuestion);
    }

    /** Faults in the rest of the sample are other changes', with trials of their own. */
    private boolean isRefused(JsonNode traits) {
        List<JsonNode> faults = new ArrayList<>();
        new TraitWalk(newer) {
            @Override
            public void unknownTrait(String name, JsonNode fields) {
                faults.add(fields);
            }

            @Override
            public void mismatch(String code, JsonNode at, String message) {
                faults.add(at);
            }
        }.traits(traits.deepCopy());
        return faults.stream().anyMatch(fault -> lineOf(fault) != AROUND || holdsQuestion(fault));
    }
}
