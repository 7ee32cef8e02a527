package dev.diorama.internal.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.trait.SavedEntity;
import dev.diorama.trait.SavedFields;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One entity's traits in a tree, as one step sees them. */
final class TreeEntity implements SavedEntity {
    /** What the step read and the tree does not hold. */
    final Set<String> absent = new TreeSet<>();

    private final ObjectNode traits;
    private final Step step;
    private final boolean isOverride;

    /** The keys whose fields were made for the step, and are {@code true} again if it gives them none. */
    private final Set<String> bare = new HashSet<>();

    private TreeEntity(ObjectNode traits, Step step, boolean isOverride) {
        this.traits = traits;
        this.step = step;
        this.isOverride = isOverride;
    }

    /** Runs a step if the entity has any of its traits, and gives what that read in vain. */
    @CanIgnoreReturnValue
    static Set<String> run(Step step, ObjectNode traits, boolean isOverride, Place place) {
        TreeEntity entity = new TreeEntity(traits, step, isOverride);
        if (step.versions().keySet().stream().noneMatch(trait -> isTrait(traits.path(entity.keyOf(trait))))) {
            return Set.of();
        }
        try {
            step.change().accept(entity);
        } catch (RuntimeException failure) {
            throw new ProblemException(
                    Problem.error(
                            "migration-failed",
                            place,
                            "The step that leads " + step + " failed here: "
                                    + (failure.getMessage() == null ? failure : failure.getMessage())),
                    failure);
        }
        for (String key : entity.bare) {
            if (traits.has(key) && traits.get(key).isEmpty()) {
                traits.put(key, true);
            }
        }
        return entity.absent;
    }

    /** {@code true} stands for all of a trait's defaults. Any other value is kept for the loader to report. */
    static boolean isTrait(JsonNode value) {
        return value.isObject() || value.booleanValue();
    }

    private String keyOf(String trait) {
        String current = step.currentName(trait);
        if (!step.covers(current)) {
            throw new IllegalArgumentException("It uses " + trait + ", which it does not list. Add " + trait
                    + " to its versions, so that it takes its turn among that trait's steps.");
        }
        for (Map.Entry<String, JsonNode> held : traits.properties()) {
            if (step.currentName(held.getKey()).equals(current)) {
                return held.getKey();
            }
        }
        return current;
    }

    @Override
    public boolean has(String trait) {
        boolean has = isTrait(traits.path(keyOf(trait)));
        if (!has) {
            absent.add(trait);
        }
        return has;
    }

    @Override
    public @Nullable SavedFields get(String trait) {
        return has(trait) ? add(trait) : null;
    }

    @Override
    public SavedFields add(String trait) {
        return new TreeFields(fieldsOf(trait), isOverride, field -> absent.add(trait + "." + field));
    }

    private ObjectNode fieldsOf(String trait) {
        String key = keyOf(trait);
        if (traits.get(key) instanceof ObjectNode fields) {
            return fields;
        }
        bare.add(key);
        return traits.putObject(key);
    }

    @Override
    public void remove(String trait) {
        traits.remove(keyOf(trait));
    }

    @Override
    public void move(String trait, String field, String toTrait, String toField) {
        // Checked even when there is nothing to move, so that the first file shows the mistake.
        keyOf(toTrait);
        JsonNode value = traits.get(keyOf(trait)) instanceof ObjectNode fields ? fields.remove(field) : null;
        if (value != null) {
            fieldsOf(toTrait).set(toField, value);
        } else if (!isOverride && has(trait)) {
            // The field is at its default, which a save would have written out.
            fieldsOf(toTrait);
        }
    }
}
