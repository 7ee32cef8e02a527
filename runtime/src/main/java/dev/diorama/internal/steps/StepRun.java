package dev.diorama.internal.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs one step on the entries of one file. */
final class StepRun {
    private final Step step;
    private final String file;
    private final JsonNode recorded;
    private final Inheritance prefabs;
    private final List<Problem> findings;

    StepRun(Step step, String file, ObjectNode tree, Inheritance prefabs, List<Problem> findings) {
        this.step = step;
        this.file = file;
        this.recorded = tree.path(Inheritance.KEY);
        this.prefabs = prefabs;
        this.findings = findings;
    }

    /** On an entry, a row or an added node, without the nodes that it adds. */
    void on(ObjectNode node) {
        String prefab = Entries.prefab(node);
        Map<String, MemberStep> members = new LinkedHashMap<>();
        // The loader passes over the own traits of a nested row.
        Inheritance.Member root =
                prefab.isEmpty() || node.has("localId") || step.placeIn(file, node.path("traits")) == null
                        ? null
                        : prefabs.before(step, prefab, "");
        if (root != null) {
            Place place = Objects.requireNonNull(step.placeIn(file, node.path("traits")));
            MemberStep member =
                    new MemberStep(step, new MemberStep.Address(node, "", root.key()), root.traits(), place);
            member.takeOverrides(node.path("traits"), "Transform"::equals);
            members.put(root.key(), member);
        }
        List<MemberStep.Address> addresses = addressesIn(node);
        addresses.forEach(address -> takeOverrides(prefab, address, members));
        if (root != null) {
            Objects.requireNonNull(members.get(root.key()))
                    .takeOverrides(
                            node.path("traits"),
                            trait -> !trait.equals(Entries.ATTRIBUTES) && !trait.equals(Entries.INSTANCE));
        }
        addresses.forEach(address -> takeRemovals(prefab, address, members));
        members.values().forEach(member -> member.run(prefabs));
        runAlone(node.path("traits"), !prefab.isEmpty() && root == null && !node.has("localId"), prefab);
    }

    /** Follows the entries: what a snapshot recorded of their prefabs must be ready for the next step. */
    void onRecorded() {
        recorded.forEach(prefab -> prefab.forEach(traits -> runAlone(traits, false, "")));
    }

    /** In the order that the loader applies them. */
    private static List<MemberStep.Address> addressesIn(ObjectNode node) {
        Set<List<String>> found = new LinkedHashSet<>();
        BiConsumer<String, JsonNode> addAll =
                (path, byId) -> byId.fieldNames().forEachRemaining(id -> found.add(List.of(path, id)));
        addAll.accept("", node.path("overrides"));
        node.path("nestedOverrides").forEachEntry(addAll);
        addAll.accept("", node.path("removedTraits"));
        node.path("nestedStructure")
                .forEachEntry((path, structure) -> addAll.accept(path, structure.path("removedTraits")));
        return found.stream()
                .map(address -> new MemberStep.Address(node, address.get(0), address.get(1)))
                .collect(Collectors.toList());
    }

    private void takeOverrides(String prefab, MemberStep.Address address, Map<String, MemberStep> members) {
        Place place = step.placeIn(file, address.overrides());
        MemberStep member = place == null ? null : memberAt(prefab, address, place, members);
        if (member != null) {
            member.takeOverrides(address.overrides(), trait -> true);
        } else {
            runAlone(address.overrides(), true, prefab);
        }
    }

    private void takeRemovals(String prefab, MemberStep.Address address, Map<String, MemberStep> members) {
        JsonNode removals = address.removals();
        MemberStep member = removals.valueStream().anyMatch(name -> step.covers(name.asText()))
                ? memberAt(prefab, address, JsonTrees.placeOf(file, removals), members)
                : null;
        if (member != null) {
            member.takeRemovals(removals);
        }
    }

    private @Nullable MemberStep memberAt(
            String prefab, MemberStep.Address address, Place place, Map<String, MemberStep> members) {
        JsonNode saved = recorded.path(prefab).path(address.key());
        Inheritance.Member member = saved.isObject()
                ? new Inheritance.Member(address.key(), saved)
                : prefabs.before(step, prefab, address.key());
        return member == null
                ? null
                : members.computeIfAbsent(
                        member.key(), unused -> new MemberStep(step, address, member.traits(), place));
    }

    private void runAlone(JsonNode traits, boolean isOverride, String prefab) {
        Place place = step.placeIn(file, traits);
        Set<String> absent = place == null ? Set.of() : TreeEntity.run(step, (ObjectNode) traits, isOverride, place);
        if (place != null && isOverride && !absent.isEmpty()) {
            findings.add(
                    Problem.warning(
                            "migration-incomplete",
                            place,
                            "The step that leads " + step + " read " + String.join(", ", absent)
                                    + ", which this instance does not override, and the prefab " + prefab
                                    + " no longer has that member as it was before the step. Add the old value to the override."));
        }
    }
}
