package dev.diorama.internal.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.format.FormatSteps;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.trait.MigrationStep;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Brings a file's tree up to the format's version and to the game's trait versions. Pure, idempotent and immutable. */
public final class Migrations {
    private static final String TRAIT_VERSIONS = "traitVersions";

    private final List<Step> steps;
    private final Map<String, Integer> versions = new TreeMap<>();
    private final Map<String, String> currentNames;

    /** Whether the game has later steps than these, so that a file may well be ahead of them. */
    private final boolean stopsEarly;

    /**
     * A tree at the current versions.
     *
     * @param tree a copy if any step ran, and otherwise the tree that was given
     * @param fromVersion the format version that the file had
     * @param findings where a step could not see all that it asked for
     */
    public record Migrated(ObjectNode tree, int fromVersion, List<Problem> findings) {
        /** The tree, for writing over its file, after which a wrong value could not be told from a right one. */
        public ObjectNode requireComplete() {
            if (!findings.isEmpty()) {
                Problem first = findings.get(0);
                throw new ProblemException(first.code(), first.place(), first.message());
            }
            return tree;
        }
    }

    /** The format's steps, and the game's. */
    public Migrations(Collection<? extends MigrationStep> gameSteps) {
        this(gameSteps, TraitRegistry.of());
    }

    /** The same, with steps that also reach a trait which a file holds under a former name. */
    public Migrations(Collection<? extends MigrationStep> gameSteps, TraitRegistry traits) {
        this(gameSteps, currentNamesIn(traits));
    }

    private Migrations(Collection<? extends MigrationStep> gameSteps, Map<String, String> currentNames) {
        this(Step.inOrder(gameSteps, currentNames), currentNames, false);
    }

    private Migrations(List<Step> steps, Map<String, String> currentNames, boolean stopsEarly) {
        this.steps = steps;
        this.currentNames = currentNames;
        this.stopsEarly = stopsEarly;
        steps.forEach(step -> versions.putAll(step.versions()));
    }

    private static Map<String, String> currentNamesIn(TraitRegistry traits) {
        Map<String, String> names = new HashMap<>();
        traits.types().forEach(type -> type.formerNames().forEach(former -> names.put(former, type.name())));
        return names;
    }

    /** The game's steps, in the order that they run. */
    public List<MigrationStep> steps() {
        return steps.stream().map(Step::given).collect(Collectors.toList());
    }

    /** The steps that run before one. */
    public Migrations before(Step step) {
        return new Migrations(steps.subList(0, steps.indexOf(step)), currentNames, true);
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

    /** Whether a file's tree is from before a step. */
    public boolean isBefore(JsonNode tree, Step step) {
        return step.isDue(
                trait -> savedVersion(tree.path(TRAIT_VERSIONS), trait).asInt());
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

    /** Migrates a scene, from a file or a snapshot. One with no version is taken to be current. */
    public Migrated scene(String file, ObjectNode scene, Inheritance prefabs) {
        int from = SceneFormat.versionOf(file, scene);
        if (isCurrent(scene, from)) {
            return new Migrated(scene, from, List.of());
        }
        ObjectNode copy = scene.deepCopy();
        FormatSteps.run(copy, from);
        return new Migrated(copy, from, runGameSteps(file, copy, prefabs));
    }

    /** Migrates a prefab, to which only the game's steps apply: its own version is a separate series. */
    public Migrated prefab(String file, ObjectNode prefab, Inheritance prefabs) {
        SceneFormat.checkPrefabVersion(file, prefab);
        if (isCurrent(prefab, SceneFormat.VERSION)) {
            return new Migrated(prefab, SceneFormat.VERSION, List.of());
        }
        ObjectNode copy = prefab.deepCopy();
        return new Migrated(copy, SceneFormat.VERSION, runGameSteps(file, copy, prefabs));
    }

    /** Runs every step on one entity's traits, and gives the fields that they read and did not find. */
    public Set<String> tryOn(ObjectNode traits) {
        Set<String> absent = new TreeSet<>();
        steps.forEach(step -> absent.addAll(TreeEntity.run(step, traits, false, Place.NOWHERE)));
        absent.removeIf(this::hasSteps);
        return absent;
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

    private List<Problem> runGameSteps(String file, ObjectNode tree, Inheritance prefabs) {
        if (steps.isEmpty()) {
            return List.of();
        }
        JsonNode saved = tree.path(TRAIT_VERSIONS);
        if (!saved.isMissingNode() && !saved.isObject()) {
            throw new ProblemException(
                    "wrong-type",
                    JsonTrees.placeOf(file, saved),
                    "\"traitVersions\" must map trait names to whole numbers, but is " + JsonTrees.describe(saved)
                            + ".");
        }
        Map<String, JsonNode> stamped = new TreeMap<>();
        saved.forEachEntry(stamped::put);
        stamped.keySet().removeIf(this::hasSteps);
        versions.forEach((trait, newest) ->
                stamped.put(trait, JsonTrees.number((long) Math.max(newest, checked(file, saved, trait)))));

        List<ObjectNode> nodes = new ArrayList<>();
        Entries.items(tree.path("entities")).forEach(entry -> Entries.forEachNode(entry, nodes::add));
        List<Problem> findings = new ArrayList<>();
        for (Step step : steps) {
            StepRun run = new StepRun(step, file, tree, prefabs, findings);
            boolean isDue = isBefore(tree, step);
            for (ObjectNode node : nodes) {
                if (node.has(TRAIT_VERSIONS) ? isDueOn(file, node.get(TRAIT_VERSIONS), saved, step) : isDue) {
                    run.on(node);
                }
            }
            if (isDue) {
                run.onRecorded();
            }
        }
        nodes.forEach(this::dropOwnVersions);
        tree.putObject(TRAIT_VERSIONS).setAll(stamped);
        return findings;
    }

    /** An entity that came from another file has versions of its own. */
    private boolean isDueOn(String file, JsonNode own, JsonNode inFile, Step step) {
        return step.isDue(trait -> checked(file, savedVersion(own, trait).isMissingNode() ? inFile : own, trait));
    }

    private void dropOwnVersions(ObjectNode node) {
        if (node.get(TRAIT_VERSIONS) instanceof ObjectNode listed) {
            listed.properties().removeIf(trait -> hasSteps(trait.getKey()));
            if (listed.isEmpty()) {
                node.remove(TRAIT_VERSIONS);
            }
        }
    }

    private int checked(String file, JsonNode saved, String trait) {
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
        int newest = versions.getOrDefault(trait, 0);
        if (version.intValue() > newest && !stopsEarly) {
            throw new ProblemException(
                    "unsupported-version",
                    place,
                    "The file has " + trait + " at version " + version.intValue() + ", and this game knows it up to"
                            + " version " + newest + ". Open it with a newer build of the game.");
        }
        return version.intValue();
    }
}
