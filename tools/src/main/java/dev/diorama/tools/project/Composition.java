package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.format.Guids;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.SceneFormat;
import dev.diorama.format.SubsceneGraph;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks how scenes fit together: base chains, subscenes, and what the scenes of one world may not both have. */
final class Composition {
    private final Validation validation;
    private final Map<String, SceneOutline> outlines = new HashMap<>();

    Composition(Validation validation) {
        this.validation = validation;
    }

    static Problem duplicateGuid(String guid, Place place, Place first) {
        return Problem.error(
                "duplicate-guid",
                place,
                "The entity at " + first + " has the guid \"" + guid + "\" too, and a load keeps only that one."
                        + " Remove this copy's guid.");
    }

    static Problem duplicateSingleton(String trait, Place place, Place first) {
        return Problem.error(
                "duplicate-singleton", place, "A world has one " + trait + ", and it is at " + first + ". Remove one.");
    }

    /** Checks a scene's bases and subscenes, and gives them. */
    List<SceneOutline> around(SceneOutline scene) {
        outlines.put(scene.path, scene);
        List<SceneOutline> world = new ArrayList<>();
        List<SceneOutline> unloaded = new ArrayList<>();
        for (SceneOutline owner : chain(scene)) {
            world.add(owner);
            for (SubsceneGraph.Member member : subscenes(owner)) {
                SceneOutline subscene = outlineOrNull(member.subscene().path());
                if (subscene != null && !world.contains(subscene)) {
                    (member.loaded() ? world : unloaded).add(subscene);
                }
            }
        }
        clashes(world);
        world.addAll(unloaded);
        world.remove(scene);
        return world;
    }

    /** Removes the guids that any other scene of the project has. */
    void claimAnywhere(Set<String> wanted, SceneOutline except) {
        if (wanted.isEmpty()) {
            return;
        }
        for (AssetEntry entry : validation.files.index().entries()) {
            if (entry.type().equals("scene")
                    && !wanted.isEmpty()
                    && !entry.guid().equals(except.sceneId)) {
                SceneOutline other = outlineOrNull(entry.path());
                if (other != null) {
                    other.claim(wanted, validation.files.prefabs);
                }
            }
        }
    }

    /** Root-most first. */
    private List<SceneOutline> chain(SceneOutline primary) {
        List<SceneOutline> chain = new ArrayList<>();
        for (SceneOutline scene = primary; scene != null; scene = baseOf(scene, chain)) {
            chain.add(scene);
        }
        Collections.reverse(chain);
        return chain;
    }

    private @Nullable SceneOutline baseOf(SceneOutline scene, List<SceneOutline> chain) {
        String id = JsonTrees.string(scene.baseScene);
        if (id.isEmpty()) {
            return null;
        }
        FileFindings findings = new FileFindings(scene.path, validation::report);
        if (chain.stream().anyMatch(earlier -> earlier.sceneId.equals(id))) {
            findings.error(
                    "base-cycle",
                    scene.baseScene,
                    "This base is the scene itself, or is built on it. Remove one link.");
            return null;
        }
        AssetEntry base = validation.files.index().find(id);
        if (base == null || !base.type().equals("scene")) {
            AssetEntry byPath = validation.files.index().at(id);
            findings.error(
                    "dangling-base",
                    scene.baseScene,
                    "No scene of the project has the id \"" + id + "\"."
                            + (byPath == null ? "" : " That file's id is \"" + byPath.guid() + "\"."));
            return null;
        }
        if (chain.size() == SceneFormat.MAX_BASE_CHAIN) {
            SceneOutline primary = chain.get(0);
            validation.report(Problem.error(
                    "base-depth",
                    JsonTrees.placeOf(primary.path, primary.baseScene),
                    "The base chain is longer than the limit of " + SceneFormat.MAX_BASE_CHAIN + " scenes."));
            return null;
        }
        validation.reach(base.path());
        return outlineOrNull(base.path());
    }

    private List<SubsceneGraph.Member> subscenes(SceneOutline owner) {
        return SubsceneGraph.walk(
                owner.path,
                new SubsceneGraph.Header(owner.sceneId, owner.subscenes),
                true,
                this::header,
                found -> validation.report(Problem.error(found.code(), found.place(), found.message())));
    }

    private SubsceneGraph.Header header(String path) throws IOException {
        // A missing or escaping file is the walk's to report, and a broken one is reported as itself.
        validation.files.source.open(path).close();
        validation.reach(path);
        SceneOutline outline = outlineOrNull(path);
        return outline == null
                ? new SubsceneGraph.Header(Guids.forScene(path), null)
                : new SubsceneGraph.Header(outline.sceneId, outline.subscenes);
    }

    private void clashes(List<SceneOutline> world) {
        if (world.size() == 1) {
            return;
        }
        Map<String, Place> guids = new HashMap<>();
        Map<String, Place> singletons = new HashMap<>();
        for (SceneOutline scene : world) {
            scene.guids.forEach((guid, place) -> {
                Place first = guids.putIfAbsent(guid, place);
                if (first != null) {
                    validation.report(duplicateGuid(guid, place, first));
                }
            });
            scene.singletons.forEach((trait, place) -> {
                Place first = singletons.putIfAbsent(trait, place);
                if (first != null) {
                    validation.report(duplicateSingleton(trait, place, first));
                }
            });
        }
    }

    private @Nullable SceneOutline outlineOrNull(String path) {
        SceneOutline outline = outlines.get(path);
        if (outline == null) {
            ProjectFiles files = validation.files;
            try {
                JsonNode scene = files.migrations
                        .scene(path, SceneFormat.requireEntities(path, files.parse(path, repeat -> {})))
                        .tree();
                outline = new SceneOutline(
                        scene, new Identities(path, scene), files.schema, new FileFindings(path, ownFinding -> {}));
            } catch (ProblemException reportedWhenValidated) {
                return null;
            }
            outlines.put(path, outline);
        }
        return outline;
    }
}
