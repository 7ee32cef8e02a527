package dev.diorama.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.problem.ProblemListener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One item of a scene's {@code subscenes}.
 *
 * @param id names the item among its owner's
 * @param path the scene, relative to the project's root
 * @param loaded whether it loads with its owner; true unless the file says otherwise
 * @param locked whether editors leave its entities alone
 * @param place where the owner's file has it
 */
public record Subscene(String id, String path, boolean loaded, boolean locked, Place place) {
    /** The usable items of a {@code subscenes} node. Each of the others is a warning. */
    public static List<Subscene> parse(String file, @Nullable JsonNode subscenes, ProblemListener problems) {
        List<Subscene> usable = new ArrayList<>();
        if (subscenes == null || subscenes.isMissingNode()) {
            return usable;
        }
        if (!subscenes.isArray()) {
            problems.report(wrongType(file, subscenes, "\"subscenes\" must be a list"));
        }
        Set<String> ids = new HashSet<>();
        for (JsonNode item : Entries.items(subscenes)) {
            String id = JsonTrees.string(item.path("id"));
            Place idPlace = JsonTrees.placeOf(file, item, "id");
            if (!item.isObject()) {
                problems.report(wrongType(file, item, "A subscene must be an object with \"id\" and \"path\""));
            } else if (id.trim().isEmpty()) {
                problems.report(Problem.warning(
                        "subscene-id", idPlace, "This subscene has no id. Give it a name as its \"id\"."));
            } else if (!ids.add(id)) {
                problems.report(Problem.warning(
                        "subscene-id", idPlace, "Two subscenes have the id \"" + id + "\". Give each its own."));
            } else {
                Subscene subscene = parseItem(file, id, item, problems);
                if (subscene != null) {
                    usable.add(subscene);
                }
            }
        }
        return usable;
    }

    private static @Nullable Subscene parseItem(String file, String id, JsonNode item, ProblemListener problems) {
        Place place = JsonTrees.placeOf(file, item, "path");
        String path;
        try {
            path = AssetPaths.confine(JsonTrees.string(item.path("path")));
        } catch (ProblemException outside) {
            problems.report(
                    Problem.warning("subscene-path", place, outside.problem().message()));
            return null;
        }
        if (path.isEmpty()) {
            problems.report(Problem.warning(
                    "subscene-path", place, "The subscene \"" + id + "\" names no file. Give it a \"path\"."));
            return null;
        }
        return new Subscene(
                id,
                path,
                flag(file, item, "loaded", true, problems),
                flag(file, item, "locked", false, problems),
                place);
    }

    private static boolean flag(String file, JsonNode item, String key, boolean fallback, ProblemListener problems) {
        JsonNode value = item.path(key);
        if (!value.isBoolean() && !value.isMissingNode()) {
            problems.report(wrongType(file, value, "\"" + key + "\" must be true or false"));
        }
        return value.isBoolean() ? value.booleanValue() : fallback;
    }

    private static Problem wrongType(String file, JsonNode value, String rule) {
        return Problem.warning(
                "wrong-type", JsonTrees.placeOf(file, value), rule + ", but is " + JsonTrees.describe(value) + ".");
    }
}
