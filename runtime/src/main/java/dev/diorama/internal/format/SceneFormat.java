package dev.diorama.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.util.List;
import java.util.stream.Stream;

/** The format's versions, limits and key orders. Keys that a list lacks follow it in file order; traits sort by name. */
public final class SceneFormat {
    /** The version that is written. */
    public static final int VERSION = 12;

    /** The oldest version that is read. */
    public static final int OLDEST = 3;

    /** The newest version of a prefab, whose versions are a series of their own. */
    public static final int PREFAB_VERSION = 2;

    /** How deep prefabs nest. */
    public static final int MAX_PREFAB_DEPTH = 64;

    /** How many scenes a base chain holds, the primary included. */
    public static final int MAX_BASE_CHAIN = 50;

    /** How many entities a scene has once its prefabs are expanded. */
    public static final int MAX_ENTITIES = Json.MAX_LIST_ITEMS;

    /** A scene's top-level keys. */
    public static final List<String> SCENE_KEYS = List.of(
            "$schema",
            "id",
            "version",
            "createdAt",
            "resources",
            "entities",
            "baseScene",
            "subscenes",
            "prefabHashes",
            "traitVersions");

    /** The keys of a scene's entry. */
    public static final List<String> ENTRY_KEYS = List.of(
            "name",
            "traits",
            "prefab",
            "overrides",
            "added",
            "removed",
            "removedTraits",
            "nestedOverrides",
            "moved",
            "nestedStructure",
            "traitVersions",
            "guid");

    /** A prefab's top-level keys. */
    public static final List<String> PREFAB_KEYS = List.of(
            "$schema",
            "id",
            "version",
            "name",
            "rootLocalId",
            "nextLocalId",
            "entities",
            "guidParents",
            "traitVersions");

    /** The keys of a prefab's row. */
    public static final List<String> ROW_KEYS =
            List.of(Stream.concat(Stream.of("localId"), ENTRY_KEYS.stream()).toArray(String[]::new));

    /** The keys of a node in {@code added}. */
    public static final List<String> ADDED_KEYS = List.of(
            "parentLocalId",
            "guid",
            "name",
            "traits",
            "children",
            "prefab",
            "overrides",
            "added",
            "removed",
            "removedTraits",
            "nestedOverrides",
            "moved",
            "nestedStructure",
            "traitVersions");

    private SceneFormat() {}

    /** Refuses a version that cannot be read, naming it and the ones that can. */
    public static void checkVersion(long version, Place place) {
        if (version > VERSION) {
            throw new ProblemException(
                    "unsupported-version",
                    place,
                    "The file is at version " + version + ", and Diorama reads up to version " + VERSION
                            + ". Later versions are Modoki's own, which Diorama does not follow.");
        }
        if (version < OLDEST) {
            throw new ProblemException(
                    "unsupported-version",
                    place,
                    "The file is at version " + version + ", and this Diorama reads versions " + OLDEST + " to "
                            + VERSION + ". Upgrade it with the tool that wrote it.");
        }
    }

    /** A scene's version, or {@link #VERSION} if it names none. One that cannot be read is refused. */
    public static int versionOf(String file, JsonNode scene) {
        JsonNode version = scene.path("version");
        if (version.isMissingNode()) {
            return VERSION;
        }
        Place place = JsonTrees.placeOf(file, version);
        if (!JsonTrees.isLong(version)) {
            throw new ProblemException(
                    "unsupported-version",
                    place,
                    "The version is " + JsonTrees.describe(version) + ", but must be a whole number from " + OLDEST
                            + " to " + VERSION + ", without quotes.");
        }
        checkVersion(version.longValue(), place);
        return version.intValue();
    }

    /** Refuses a prefab of a later version, whose overrides are under keys that a load would pass over. */
    public static void checkPrefabVersion(String file, JsonNode prefab) {
        JsonNode version = prefab.path("version");
        if (version.asDouble() > PREFAB_VERSION) {
            throw new ProblemException(
                    "unsupported-version",
                    JsonTrees.placeOf(file, version),
                    "The prefab is at version " + version.asText() + ", and Diorama reads up to version "
                            + PREFAB_VERSION + ". Later versions are Modoki's own, which Diorama does not follow.");
        }
    }

    /** The warning for a scene with no version. */
    public static Problem missingVersion(String file) {
        return Problem.warning(
                "missing-version",
                new Place(file, 1, 1),
                "The file has no \"version\" and is read as version " + VERSION + ". Add the key if it is older.");
    }

    /** The tree as an object, refusing JSON that has no {@code entities} array. */
    public static ObjectNode requireEntities(String file, JsonNode tree) {
        if (tree instanceof ObjectNode object && tree.path("entities").isArray()) {
            return object;
        }
        throw new ProblemException(
                "not-a-scene",
                JsonTrees.placeOf(file, tree, "entities"),
                "This JSON has no \"entities\" array, so it is neither a scene nor a prefab.");
    }

    /** Whether a tree is a prefab's: it has a {@code rootLocalId}, or rows with a {@code localId}. */
    public static boolean isPrefab(JsonNode tree) {
        for (JsonNode row : tree.path("entities")) {
            if (row.has("localId")) {
                return true;
            }
        }
        return tree.has("rootLocalId");
    }
}
