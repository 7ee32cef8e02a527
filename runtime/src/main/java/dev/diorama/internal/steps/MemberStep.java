package dev.diorama.internal.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Runs one step on one member of an instance. The step sees the whole member, as it would a plain entity, and whatever
 * then departs from the migrated prefab is the new override.
 */
final class MemberStep {
    /**
     * Where an instance's entry speaks of a member.
     *
     * @param path of the nested instance; empty for the prefab's own rows
     */
    record Address(ObjectNode entry, String path, String id) {
        String key() {
            return path.isEmpty() ? id : path + "." + id;
        }

        JsonNode overrides() {
            return (path.isEmpty()
                            ? entry.path("overrides")
                            : entry.path("nestedOverrides").path(path))
                    .path(id);
        }

        JsonNode removals() {
            return (path.isEmpty() ? entry : entry.path("nestedStructure").path(path))
                    .path("removedTraits")
                    .path(id);
        }

        private ObjectNode makeOverrides() {
            return path.isEmpty() ? make(entry, "overrides", id) : make(entry, "nestedOverrides", path, id);
        }

        private ObjectNode makeRemovals() {
            return path.isEmpty()
                    ? make(entry, "removedTraits")
                    : make(entry, "nestedStructure", path, "removedTraits");
        }

        private static ObjectNode make(ObjectNode root, String... keys) {
            ObjectNode node = root;
            for (String key : keys) {
                node = JsonTrees.objectIn(node, key);
            }
            return node;
        }
    }

    private final Step step;
    private final Address address;
    private final Place place;
    private final ObjectNode inherited = JsonTrees.object();
    private final ObjectNode whole;

    /** The overrides as they were. One stays a mark if it keeps its name, or if its very value was moved. */
    private final ObjectNode named = JsonTrees.object();

    private final Set<JsonNode> values = Collections.newSetFromMap(new IdentityHashMap<>());

    MemberStep(Step step, Address address, JsonNode fromPrefab, Place place) {
        this.step = step;
        this.address = address;
        this.place = place;
        // Under a former name first: that is the older, inner prefab's.
        fromPrefab.properties().stream()
                .filter(trait -> step.covers(trait.getKey()) && TreeEntity.isTrait(trait.getValue()))
                .sorted(Comparator.comparing(trait -> step.versions().containsKey(trait.getKey())))
                .forEach(trait ->
                        overlay(inherited, trait.getKey(), trait.getValue().deepCopy()));
        whole = inherited.deepCopy();
    }

    private void overlay(ObjectNode traits, String trait, JsonNode fields) {
        ObjectNode below = JsonTrees.objectIn(traits, step.currentName(trait));
        fields.properties().forEach(field -> below.set(field.getKey(), field.getValue()));
    }

    /** Takes the step's traits, of those that pass a test, out of some overrides and lays them over the earlier ones. */
    void takeOverrides(JsonNode overrides, Predicate<String> wanted) {
        overrides.properties().removeIf(trait -> {
            boolean taken =
                    step.covers(trait.getKey()) && wanted.test(trait.getKey()) && TreeEntity.isTrait(trait.getValue());
            if (taken) {
                overlay(whole, trait.getKey(), trait.getValue());
                overlay(named, trait.getKey(), trait.getValue());
                trait.getValue().forEach(values::add);
            }
            return taken;
        });
    }

    void takeRemovals(JsonNode removals) {
        for (int at = removals.size() - 1; at >= 0 && removals instanceof ArrayNode names; at--) {
            String trait = step.currentName(names.get(at).asText());
            if (inherited.has(trait)) {
                whole.remove(trait);
                names.remove(at);
            }
        }
    }

    void run(Inheritance inheritance) {
        TreeEntity.run(step, whole, false, place);
        TreeEntity.run(step, inherited, false, place);
        for (String trait : step.versions().keySet()) {
            if (whole.has(trait)) {
                ObjectNode fields = departures(trait, inheritance);
                if (!fields.isEmpty()) {
                    address.makeOverrides().set(trait, fields);
                } else if (!inherited.has(trait)
                        || (named.has(trait) && named.get(trait).isEmpty())) {
                    address.makeOverrides().put(trait, true);
                }
            } else if (inherited.has(trait)) {
                JsonTrees.arrayIn(address.makeRemovals(), address.id()).add(trait);
            }
        }
    }

    private ObjectNode departures(String trait, Inheritance inheritance) {
        ObjectNode fields = JsonTrees.object();
        for (Map.Entry<String, JsonNode> field : whole.path(trait).properties()) {
            if (values.contains(field.getValue())
                    || named.path(trait).has(field.getKey())
                    || !JsonTrees.isSame(field.getValue(), inherited.path(trait).path(field.getKey()))) {
                fields.set(field.getKey(), field.getValue());
            }
        }
        // A field that the step gave only to the prefab is at its default on a plain entity.
        inherited.path(trait).fieldNames().forEachRemaining(field -> {
            JsonNode unset = whole.path(trait).has(field)
                    ? null
                    : inheritance.defaultsOf(trait).get(field);
            if (unset != null) {
                fields.set(field, unset.deepCopy());
            }
        });
        return fields;
    }
}
