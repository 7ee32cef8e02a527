package dev.diorama.internal.saving;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetManifest;
import dev.diorama.internal.format.Subscene;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.loading.Staging;
import dev.diorama.internal.loading.Stagings;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.Origins;
import dev.diorama.internal.scenes.SceneAddress;
import dev.diorama.internal.snapshot.PlayDetails;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.snapshot.SnapshotFile.Part;
import dev.diorama.internal.updates.LevelUpdate;
import dev.diorama.internal.updates.Precedence;
import dev.diorama.problem.Place;
import dev.diorama.scene.Scene;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** What a snapshot says about each of its scenes, both ways. */
public final class SnapshotParts {
    /** Entities that outlived their scene. */
    private static final String CARRIED = "carried";

    private static final String REMEMBERED = "remembered";

    /** A filter let none of the scene's entities through. */
    static final String NONE_CHOSEN = "noneChosen";

    private static final String SUBSCENES = "subscenes";

    private static final String ON_ITS_OWN = "onItsOwn";

    private static final String PRELOADED = "preloaded";

    private SnapshotParts() {}

    /** A scene that has been written, with what is to be said about it. */
    public static Part join(ObjectNode about, Part written) {
        return new Part(about.setAll(written.about()), written.scene(), 1, written.baseline(), null);
    }

    public static boolean isRemembered(Part part) {
        return part.text("role").equals(REMEMBERED);
    }

    /** Whether the scene came from bytes that the game gave, and so has nothing to do with the file of its name. */
    public static boolean isPreloaded(Part part) {
        return part.about().path(PRELOADED).asBoolean();
    }

    /** What still holds of a scene once it has been merged with its file, which has its subscenes' present paths. */
    public static ObjectNode describeMerged(Part part) {
        ObjectNode about = part.about().deepCopy().remove(PlayDetails.KEYS);
        about.remove(SUBSCENES);
        return about;
    }

    public static boolean isCarried(Part part) {
        return part.text("role").equals(CARRIED);
    }

    public static boolean isPrimary(Part part) {
        return part.text("role").equals(spell(Scene.Role.PRIMARY));
    }

    /** Leaves out the scenes that hold nothing and host nothing, which matter only to what destroys. */
    static SnapshotFile withoutEmpty(SnapshotFile snapshot) {
        List<Part> parts = new ArrayList<>(snapshot.parts());
        parts.removeIf(part -> part.about().has(NONE_CHOSEN) && !part.about().has(SUBSCENES));
        return new SnapshotFile(snapshot.file(), snapshot.header(), parts);
    }

    /** A scene lists its subscenes by path, so their guids go beside it. */
    private static ObjectNode identify(LoadedScene scene, List<LoadedScene> loaded) {
        ObjectNode about = JsonTrees.object().put("guid", scene.guid()).put("path", scene.path());
        for (LoadedScene other : scene.document.header(SUBSCENES).isMissingNode() ? List.<LoadedScene>of() : loaded) {
            if (other.host == scene) {
                about.withObjectProperty(SUBSCENES).put(other.path(), other.guid());
            }
        }
        return scene.preloaded ? about.put(PRELOADED, true) : about;
    }

    public static ObjectNode describeMemory(LoadedScene scene, List<LoadedScene> loaded) {
        return identify(scene, loaded).put("role", REMEMBERED);
    }

    /** The same for a scene that a snapshot has as loaded. */
    static ObjectNode describeMemory(Part loaded) {
        return loaded.about()
                .deepCopy()
                .retain("guid", "path", SUBSCENES, PRELOADED)
                .put("role", REMEMBERED);
    }

    static ObjectNode describe(LoadedScene scene, List<LoadedScene> loaded) {
        ObjectNode about = identify(scene, loaded);
        if (scene.state == Scene.State.UNLOADED) {
            return about.put("role", CARRIED).put(ON_ITS_OWN, scene.onItsOwn);
        }
        about.put("role", spell(scene.role)).put("state", spell(scene.state));
        if (scene.host != null) {
            about.put("host", scene.host.path()).put("locked", scene.locked);
        }
        return about.put("persistent", scene.persistent).put("remembersChanges", scene.remembered);
    }

    private static String spell(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Reads one part's scene, to go by {@code path}. */
    public static LoadedScene read(Staging staging, Part part, String path, String file) {
        LoadedScene scene = staging.read(part.source(path, file));
        scene.restored = true;
        scene.preloaded = isPreloaded(part);
        scene.document.baseline = part.baseline();

        staging.parts.put(scene, part);
        return scene;
    }

    /** Reads a scene that play is to go on in, with the edits that its file has had. */
    public static LoadedScene resume(Staging staging, LevelUpdate.Request request) {
        LevelUpdate update = LevelUpdate.of(staging.project, request, staging.findings);

        LoadedScene scene = read(staging, update.part(), request.path(), update.file());
        staging.updates.put(scene, update.withPrefabAdditions(request, Objects.requireNonNull(staging.staged(scene))));
        followSubscenes(staging.project.manifest(), update.part(), scene);
        return scene;
    }

    /** Points a restored scene at the present paths of its subscenes. */
    private static void followSubscenes(AssetManifest manifest, Part part, LoadedScene scene) {
        JsonNode listed = scene.document.header(SUBSCENES).deepCopy();
        for (JsonNode item : listed) {
            for (Subscene subscene :
                    Subscene.parse(scene.path(), JsonTrees.array().add(item), problem -> {})) {
                String guid = JsonTrees.string(part.about().path(SUBSCENES).path(subscene.path()));
                String moved = guid.isEmpty() ? null : SceneAddress.movedTo(manifest, guid, subscene.path());
                if (moved != null) {
                    ((ObjectNode) item).put("path", moved);
                    scene.document.setHeader(SUBSCENES, listed);
                }
            }
        }
    }

    /**
     * Reads a snapshot for a load, with each scene under the path that it has today.
     *
     * @param isSave whether its scenes take up their files' edits
     */
    public static void stageForLoad(SnapshotFile snapshot, Staging staging, Stagings stagings, boolean isSave) {
        Origins origins = Origins.in(snapshot);
        Map<String, Set<String>> taken = origins.takenByScene();
        stage(
                snapshot,
                staging,
                part -> resume(
                        staging, LevelUpdate.Request.of(staging.project.manifest(), snapshot, part, taken, isSave)));
        if (staging.updates.values().stream().anyMatch(LevelUpdate::changesChain)) {
            new Rechaining(snapshot, staging, stagings, origins).run();
        }
        Precedence.giveToPlay(staging);
    }

    /** Reads every scene of a snapshot that was in the world into a staging, as it was and in the role that it had. */
    public static void stage(SnapshotFile snapshot, Staging staging) {
        stage(snapshot, staging, part -> read(staging, part, part.text("path"), snapshot.file()));
    }

    private static void stage(SnapshotFile snapshot, Staging staging, Function<Part, LoadedScene> reader) {
        staging.snapshot = snapshot;
        staging.project.guidPaths().addAll(snapshot.header().path(Capture.GUID_PATHS));
        Map<String, LoadedScene> byPath = new HashMap<>();
        Set<String> guids = new HashSet<>();
        for (Part part : snapshot.parts()) {
            Place place = new Place(snapshot.file(), part.line(), 1);
            SnapshotFile.require(
                    part.about().path("guid").isTextual(), place, "An item of \"scenes\" has no \"guid\".");
            if (isRemembered(part)) {
                continue;
            }
            LoadedScene scene = reader.apply(part);
            scene.onItsOwn = part.about().path(ON_ITS_OWN).asBoolean();
            scene.persistent = part.about().path("persistent").asBoolean();
            scene.remembered = part.about().path("remembersChanges").asBoolean();
            Scene.Role role = isCarried(part) ? null : parse(Scene.Role.values(), part.text("role"), place);
            Scene.State state =
                    role == null ? Scene.State.UNLOADED : parse(Scene.State.values(), part.text("state"), place);
            LoadedScene host = byPath.get(part.text("host"));
            SnapshotFile.require(
                    role == null || state != Scene.State.UNLOADED, place, "A loaded scene is marked unloaded.");
            SnapshotFile.require(role == null || guids.add(scene.guid()), place, "It holds a scene twice.");
            SnapshotFile.require(
                    role != Scene.Role.SUBSCENE || host != null, place, "A subscene comes without its host.");
            SnapshotFile.require(
                    role != Scene.Role.PRIMARY || staging.subject == null, place, "It has two primary scenes.");
            staging.plan.add(new Staging.PlannedScene(
                    scene,
                    role,
                    role == Scene.Role.SUBSCENE ? host : null,
                    part.about().path("locked").asBoolean(),
                    state));
            byPath.put(part.text("path"), scene);
            if (role == Scene.Role.PRIMARY) {
                staging.subject = scene;
            }
        }
        if (staging.subject == null) {
            staging.subject = byPath.containsKey("") ? byPath.get("") : staging.nameless();
        }
    }

    private static <E extends Enum<E>> E parse(E[] constants, String text, Place place) {
        for (E constant : constants) {
            if (spell(constant).equals(text)) {
                return constant;
            }
        }
        throw SnapshotFile.refusal(place, "\"" + text + "\" is no role or state of a scene.");
    }
}
