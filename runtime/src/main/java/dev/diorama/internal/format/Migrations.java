package dev.diorama.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.trait.TraitStep;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Brings a file's tree up to the format's version and to the game's trait versions. Pure, idempotent and immutable. */
public final class Migrations {
    private static final String TRAIT_VERSIONS = "traitVersions";

    private final Map<String, NavigableMap<Integer, TraitStep>> steps = new TreeMap<>();
    private final Map<String, Integer> versions = new TreeMap<>();
    private final Map<String, String> currentNames = new HashMap<>();

    /**
     * A tree at the current versions.
     *
     * @param tree a copy if any step ran, and otherwise the tree that was given
     * @param fromVersion the format version that the file had
     */
    public record Migrated(ObjectNode tree, int fromVersion) {}

    /** The format's steps, and the game's. */
    public Migrations(Collection<TraitStep> gameSteps) {
        this(gameSteps, TraitRegistry.of());
    }

    /** The same, with steps that also reach a trait which a file holds under a former name. */
    public Migrations(Collection<TraitStep> gameSteps, TraitRegistry traits) {
        traits.types().forEach(type -> type.formerNames().forEach(former -> currentNames.put(former, type.name())));
        for (TraitStep step : gameSteps) {
            String trait = currentName(step.trait());
            if (steps.computeIfAbsent(trait, name -> new TreeMap<>()).put(step.version(), step) != null) {
                throw new ProblemException(
                        "duplicate-step",
                        Place.NOWHERE,
                        "Two steps lead " + trait + " to version " + step.version() + ". Give each its own version.");
            }
            versions.merge(trait, step.version(), Math::max);
        }
    }

    /** The game's steps. */
    public List<TraitStep> steps() {
        List<TraitStep> all = new ArrayList<>();
        steps.values().forEach(ofTrait -> all.addAll(ofTrait.values()));
        return all;
    }

    /** The version of each trait that has steps, sorted by name: what a save writes as {@code traitVersions}. */
    public Map<String, Integer> traitVersions() {
        return Collections.unmodifiableMap(versions);
    }

    /** Whether a file with this version and these {@code traitVersions} needs no step and is refused for neither. */
    public boolean isCurrent(int version, @Nullable JsonNode traitVersions) {
        if (version != SceneFormat.VERSION) {
            return false;
        }
        JsonNode saved = traitVersions == null ? JsonTrees.object() : traitVersions;
        for (Map.Entry<String, Integer> trait : versions.entrySet()) {
            JsonNode at = savedVersion(saved, trait.getKey());
            if (!JsonTrees.isInt(at) || at.intValue() != trait.getValue()) {
                return false;
            }
        }
        return true;
    }

    /** Whether the game has steps for the trait with this current or former name. */
    public boolean hasSteps(String trait) {
        return versions.containsKey(currentName(trait));
    }

    /** Whether an entry, or a node that it adds, has a version of its own for a trait that has steps. */
    public boolean overridesVersions(JsonNode entry) {
        boolean[] found = {false};
        if (!steps.isEmpty()) {
            Entries.forEachNode(
                    entry,
                    node -> node.path(TRAIT_VERSIONS)
                            .fieldNames()
                            .forEachRemaining(trait -> found[0] |= hasSteps(trait)));
        }
        return found[0];
    }

    private boolean isCurrent(ObjectNode tree, int version) {
        return isCurrent(version, tree.get(TRAIT_VERSIONS))
                && tree.path("entities").valueStream().noneMatch(this::overridesVersions);
    }

    /** Migrates a scene or a snapshot. One with no version is taken to be current. */
    public Migrated scene(String file, ObjectNode scene) {
        int from = SceneFormat.versionOf(file, scene);
        if (isCurrent(scene, from)) {
            return new Migrated(scene, from);
        }
        ObjectNode copy = scene.deepCopy();
        FormatSteps.run(copy, from);
        runGameSteps(file, copy);
        return new Migrated(copy, from);
    }

    /** Migrates a prefab, to which only the game's steps apply: its own version is a separate series. */
    public Migrated prefab(String file, ObjectNode prefab) {
        SceneFormat.checkPrefabVersion(file, prefab);
        if (isCurrent(prefab, SceneFormat.VERSION)) {
            return new Migrated(prefab, SceneFormat.VERSION);
        }
        ObjectNode copy = prefab.deepCopy();
        runGameSteps(file, copy);
        return new Migrated(copy, SceneFormat.VERSION);
    }

    private String currentName(String trait) {
        return currentNames.getOrDefault(trait, trait);
    }

    private JsonNode savedVersion(JsonNode saved, String trait) {
        if (!saved.has(trait)) {
            for (Map.Entry<String, JsonNode> entry : saved.properties()) {
                if (currentName(entry.getKey()).equals(trait)) {
                    return entry.getValue();
                }
            }
        }
        return saved.path(trait);
    }

    private void runGameSteps(String file, ObjectNode tree) {
        if (steps.isEmpty()) {
            return;
        }
        JsonNode saved = tree.path(TRAIT_VERSIONS);
        if (!saved.isMissingNode() && !saved.isObject()) {
            throw new ProblemException(
                    "wrong-type",
                    JsonTrees.placeOf(file, saved),
                    "\"traitVersions\" must map trait names to whole numbers, but is " + JsonTrees.describe(saved)
                            + ".");
        }
        Map<String, Integer> inFile = new HashMap<>();
        steps.forEach((trait, all) -> inFile.put(trait, checked(file, saved, trait, all.lastKey())));
        for (JsonNode entry : Entries.items(tree.path("entities"))) {
            Entries.forEachNode(entry, node -> runOnNode(file, node, inFile));
        }
        Map<String, JsonNode> stamped = new TreeMap<>();
        saved.properties().forEach(entry -> stamped.put(entry.getKey(), entry.getValue()));
        stamped.keySet().removeIf(trait -> versions.containsKey(currentName(trait)));
        versions.forEach((trait, version) -> stamped.put(trait, JsonTrees.number((long) version)));
        tree.putObject(TRAIT_VERSIONS).setAll(stamped);
    }

    /** An entity that came from another file has versions of its own. */
    private void runOnNode(String file, ObjectNode node, Map<String, Integer> inFile) {
        JsonNode own = node.path(TRAIT_VERSIONS);
        Entries.forOwnTraits(node, (traits, isOverride) -> {
            for (Map.Entry<String, JsonNode> saved : new ArrayList<>(traits.properties())) {
                String trait = currentName(saved.getKey());
                NavigableMap<Integer, TraitStep> all = steps.get(trait);
                if (all != null) {
                    int from = savedVersion(own, trait).isMissingNode()
                            ? inFile.getOrDefault(trait, 0)
                            : checked(file, own, trait, all.lastKey());
                    all.tailMap(from, false)
                            .values()
                            .forEach(step -> run(file, step, traits, saved.getKey(), isOverride));
                }
            }
        });
        if (own instanceof ObjectNode listed) {
            listed.properties().removeIf(trait -> hasSteps(trait.getKey()));
            if (listed.isEmpty()) {
                node.remove(TRAIT_VERSIONS);
            }
        }
    }

    private int checked(String file, JsonNode saved, String trait, int newest) {
        JsonNode version = savedVersion(saved, trait);
        if (version.isMissingNode()) {
            return 0;
        }
        Place place = JsonTrees.placeOf(file, version);
        if (!JsonTrees.isInt(version) || version.intValue() < 0) {
            throw new ProblemException(
                    "wrong-type",
                    place,
                    "The version of " + trait + " must be a whole number, but is " + JsonTrees.describe(version) + ".");
        }
        if (version.intValue() > newest) {
            throw new ProblemException(
                    "unsupported-version",
                    place,
                    "The file has " + trait + " at version " + version.intValue() + ", and this game knows it up to"
                            + " version " + newest + ". Open it with a newer build of the game.");
        }
        return version.intValue();
    }

    private static void run(String file, TraitStep step, ObjectNode traits, String name, boolean isOverride) {
        JsonNode saved = traits.path(name);
        if (!saved.isObject() && !saved.booleanValue()) {
            return;
        }
        // "true" on a trait with fields stands for all of its defaults.
        ObjectNode fields = saved instanceof ObjectNode object ? object : JsonTrees.object();
        try {
            step.change().accept(new TreeFields(fields, isOverride));
        } catch (RuntimeException e) {
            throw new ProblemException(
                    Problem.error(
                            "migration-failed",
                            JsonTrees.placeOf(file, saved),
                            "The step that leads " + name + " to version " + step.version() + " failed here: "
                                    + (e.getMessage() == null ? e : e.getMessage())),
                    e);
        }
        if (!fields.isEmpty()) {
            traits.set(name, fields);
        }
    }
}
