package dev.diorama.internal.steps;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.trait.EntityStep;
import dev.diorama.trait.MigrationStep;
import dev.diorama.trait.SavedEntity;
import dev.diorama.trait.TraitStep;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A game's step of either kind, under its traits' current names.
 *
 * @param currentNames by former name, for all of the game's traits
 */
public record Step(
        MigrationStep given,
        SortedMap<String, Integer> versions,
        Consumer<SavedEntity> change,
        Map<String, String> currentNames) {

    private static Step of(MigrationStep given, Map<String, String> currentNames) {
        SortedMap<String, Integer> versions = new TreeMap<>();
        given.versions().forEach((trait, version) -> versions.put(currentNames.getOrDefault(trait, trait), version));
        Consumer<SavedEntity> change = given instanceof TraitStep step
                ? entity -> step.change().accept(entity.add(step.trait()))
                : ((EntityStep) given).change();
        return new Step(given, versions, change, currentNames);
    }

    /** Puts steps in an order in which each trait's versions rise. Steps that this leaves open share no trait. */
    static List<Step> inOrder(Collection<? extends MigrationStep> given, Map<String, String> currentNames) {
        Map<String, NavigableMap<Integer, Step>> waiting = new TreeMap<>();
        for (MigrationStep each : given) {
            Step step = of(each, currentNames);
            step.versions.forEach((trait, version) -> {
                if (waiting.computeIfAbsent(trait, unused -> new TreeMap<>()).put(version, step) != null) {
                    throw new ProblemException(
                            "duplicate-step",
                            Place.NOWHERE,
                            "Two steps lead " + trait + " to version " + version + ". Give each its own version.");
                }
            });
        }
        List<Step> ordered = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Step next = nextOf(waiting);
            ordered.add(next);
            next.versions.forEach((trait, version) -> waiting.computeIfPresent(trait, (unused, rest) -> {
                rest.remove(version);
                return rest.isEmpty() ? null : rest;
            }));
        }
        return ordered;
    }

    private static Step nextOf(Map<String, NavigableMap<Integer, Step>> waiting) {
        Map<String, Integer> lowest = new TreeMap<>();
        waiting.forEach((trait, steps) -> lowest.put(trait, steps.firstKey()));
        Set<String> stuck = new TreeSet<>();
        for (NavigableMap<Integer, Step> steps : waiting.values()) {
            Step step = steps.firstEntry().getValue();
            if (lowest.entrySet().containsAll(step.versions.entrySet())) {
                return step;
            }
            stuck.add(step.toString());
        }
        throw new ProblemException(
                "step-cycle",
                Place.NOWHERE,
                "Each of these steps must wait for another: " + String.join("; ", stuck)
                        + ". Give the later one the higher version of every trait that they share.");
    }

    public String currentName(String trait) {
        return currentNames.getOrDefault(trait, trait);
    }

    /** Whether this is one of its traits, under any name. */
    public boolean covers(String trait) {
        return versions.containsKey(currentName(trait));
    }

    /** Whether data is from before this step, given the version that it has each trait at. */
    boolean isDue(ToIntFunction<String> versionOf) {
        return versions.entrySet().stream().allMatch(trait -> versionOf.applyAsInt(trait.getKey()) < trait.getValue());
    }

    /** Where some traits have the first of its own; null if they have none. */
    @Nullable
    Place placeIn(String file, JsonNode traits) {
        for (Map.Entry<String, JsonNode> trait : traits.properties()) {
            if (covers(trait.getKey())) {
                return JsonTrees.placeOf(file, trait.getValue());
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return versions.entrySet().stream()
                .map(trait -> trait.getKey() + " to version " + trait.getValue())
                .collect(Collectors.joining(" and "));
    }
}
