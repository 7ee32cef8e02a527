package dev.diorama.scene;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.format.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.serialize.SnapshotFile;
import dev.diorama.serialize.SnapshotFile.Part;
import dev.diorama.world.storage.Owner;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What a snapshot says about each of its scenes, both ways. */
final class SnapshotParts {
    /** Entities that outlived their scene. */
    private static final String CARRIED = "carried";

    private static final String REMEMBERED = "remembered";

    private SnapshotParts() {}

    static Part remembered(String path, byte[] state) {
        return new Part(JsonTrees.object().put("path", path).put("role", REMEMBERED), state, 1);
    }

    static boolean isRemembered(Part part) {
        return part.text("role").equals(REMEMBERED);
    }

    static ObjectNode describe(Scene scene) {
        ObjectNode about = JsonTrees.object().put("path", scene.path());
        if (scene.state == Scene.State.UNLOADED) {
            return about.put("role", CARRIED);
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

    /** Reads every scene of a snapshot into a staging, in the roles that they had. */
    static void stage(Backstage backstage, SnapshotFile snapshot, Staging staging) {
        staging.snapshot = snapshot;
        Map<String, Scene> byPath = new HashMap<>();
        Set<String> guids = new HashSet<>();
        for (Part part : snapshot.parts()) {
            if (isRemembered(part)) {
                continue;
            }
            Place place = new Place(snapshot.file(), part.line(), 1);
            Scene scene = staging.read(part.source(snapshot.file()));
            scene.restored = true;
            scene.persistent = part.about().path("persistent").asBoolean();
            scene.remembered = part.about().path("remembersChanges").asBoolean();
            Scene.Role role =
                    part.text("role").equals(CARRIED) ? null : parse(Scene.Role.values(), part.text("role"), place);
            Scene.State state =
                    role == null ? Scene.State.UNLOADED : parse(Scene.State.values(), part.text("state"), place);
            Scene host = byPath.get(part.text("host"));
            SnapshotFile.require(
                    role == null || state != Scene.State.UNLOADED, place, "A loaded scene is marked unloaded.");
            SnapshotFile.require(role == null || guids.add(scene.guid()), place, "It holds a scene twice.");
            SnapshotFile.require(
                    role != Scene.Role.SUBSCENE || host != null, place, "A subscene comes without its host.");
            SnapshotFile.require(
                    role != Scene.Role.PRIMARY || staging.subject == null, place, "It has two primary scenes.");
            staging.cast.add(new Staging.Cast(
                    scene,
                    role,
                    role == Scene.Role.SUBSCENE ? host : null,
                    part.about().path("locked").asBoolean(),
                    state));
            byPath.put(scene.path(), scene);
            if (role == Scene.Role.PRIMARY) {
                staging.subject = scene;
            }
        }
        if (staging.subject == null) {
            staging.subject = backstage.roster.nameless(new Owner(""));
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
