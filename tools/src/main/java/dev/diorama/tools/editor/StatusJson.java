package dev.diorama.tools.editor;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.editor.model.Finding;
import dev.diorama.tools.editor.model.RecoveryOffer;
import dev.diorama.tools.editor.model.Status;
import dev.diorama.tools.live.FindingJson;
import java.util.List;
import java.util.Locale;

/** The editor's state as the page reads it. */
final class StatusJson {
    private static final int MAX_PROBLEMS = 500;

    private StatusJson() {}

    static ObjectNode of(Status status, boolean headless) {
        ObjectNode json = JsonTrees.object()
                .put("revision", status.revision())
                .put("mode", lower(status.mode()))
                .put("headless", headless)
                .put("undo", status.undo())
                .put("redo", status.redo());
        ArrayNode tabs = json.putArray("tabs");
        for (Status.Tab tab : status.tabs()) {
            tabs.addObject()
                    .put("id", tab.id())
                    .put("path", tab.path())
                    .put("name", tab.name())
                    .put("live", tab.live())
                    .put("untitled", tab.untitled())
                    .put("dirty", tab.dirty());
        }
        ArrayNode scenes = json.putArray("scenes");
        status.scenes().forEach(scene -> scenes.add(of(scene)));
        ArrayNode notices = json.putArray("notices");
        status.notices().forEach(notice -> notices.add(FindingJson.toJson(notice)));
        ArrayNode recovery = json.putArray("recovery");
        for (RecoveryOffer offer : status.recovery()) {
            ObjectNode item = recovery.addObject()
                    .put("tab", offer.tab())
                    .put("generation", offer.generation())
                    .put("path", offer.path())
                    .put("written", offer.written().toEpochMilli());
            offer.scenes().forEach(item.putArray("scenes")::add);
        }
        return json;
    }

    private static ObjectNode of(Status.SceneState scene) {
        ObjectNode json = JsonTrees.object()
                .put("path", scene.path())
                .put("name", scene.name())
                .put("role", lower(scene.role()))
                .put("host", scene.host())
                .put("base", scene.base())
                .put("dirty", scene.dirty())
                .put("locked", scene.locked());
        ArrayNode subscenes = json.putArray("subscenes");
        scene.subscenes()
                .forEach(subscene -> subscenes
                        .addObject()
                        .put("id", subscene.id())
                        .put("path", subscene.path())
                        .put("loaded", subscene.loaded())
                        .put("locked", subscene.locked()));
        return json;
    }

    static ObjectNode of(List<Finding> findings) {
        ObjectNode json = JsonTrees.object().put("total", findings.size());
        ArrayNode items = json.putArray("items");
        findings.stream()
                .sorted((a, b) -> b.problem().severity().compareTo(a.problem().severity()))
                .limit(MAX_PROBLEMS)
                .forEach(finding -> items.add(FindingJson.toJson(finding.problem())
                        .put("guid", finding.guid())
                        .put("name", finding.name())));
        return json;
    }

    static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
