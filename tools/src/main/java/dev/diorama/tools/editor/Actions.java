package dev.diorama.tools.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.model.Editor;
import dev.diorama.tools.editor.model.EntityCommands;
import dev.diorama.tools.editor.model.PrefabCommands;
import dev.diorama.tools.editor.model.RecoveryOffer;
import dev.diorama.tools.editor.model.SceneCommands;
import dev.diorama.tools.editor.model.TraitCommands;
import java.util.Set;
import java.util.stream.Collectors;

/** One request of the page, {@code {"action": ..., ...}}, as a call of the editor. */
final class Actions {
    private final Editor editor;
    private final JsonNode request;
    private final ObjectNode reply = JsonTrees.object();

    Actions(Editor editor, JsonNode request) {
        this.editor = editor;
        this.request = request;
    }

    JsonNode run() {
        switch (text("action")) {
            case "undo" -> editor.undo();
            case "redo" -> editor.redo();
            case "newTab" -> editor.newTab();
            case "open" -> editor.open(text("scene"));
            case "activate" -> editor.activate(request.path("tab").asInt());
            case "closeTab" -> editor.closeTab(request.path("tab").asInt(), flag("discard"));
            case "saveAll" -> saveAll();
            case "saveAs" -> editor.saveAs(text("scene"), flag("overwrite"));
            case "reload" -> editor.reload(text("scene"));
            case "lockBase" -> editor.lockBase(text("scene"), flag("locked"));
            case "scanMove" -> reply.setAll((ObjectNode) StatusJson.tree(editor.scanMove(text("guid"), text("scene"))));
            case "play" -> editor.play();
            case "pause" -> editor.pause();
            case "stop" -> editor.stop();
            case "recover" -> editor.recover(offer());
            case "discardRecovery" -> editor.discardRecovery(offer());
            default -> reply.put("made", editor.execute(command().during(text("gesture"))));
        }
        return reply;
    }

    private Command command() {
        String guid = text("guid");
        String scene = text("scene");
        return switch (text("action")) {
            case "setField" -> TraitCommands.setField(guid, text("trait"), text("field"), value());
            case "setJson" -> TraitCommands.setJson(guid, text("trait"), value());
            case "addTrait" -> TraitCommands.add(guid, text("trait"));
            case "removeTrait" -> TraitCommands.remove(guid, text("trait"));
            case "addEntity" -> EntityCommands.add(scene, text("parent"), text("name"));
            case "delete" -> EntityCommands.delete(guid);
            case "duplicate" -> EntityCommands.duplicate(guid);
            case "reparent" -> EntityCommands.reparent(guid, text("parent"));
            case "moveTo" -> EntityCommands.moveTo(guid, coordinate(0), coordinate(1), coordinate(2));
            case "moveToScene" -> EntityCommands.moveToScene(guid, scene);
            case "placePrefab" -> PrefabCommands.place(text("prefab"), scene, text("parent"));
            case "revertField" -> PrefabCommands.revertField(guid, text("trait"), text("field"));
            case "revertInstance" -> PrefabCommands.revert(guid);
            case "applyInstance" -> PrefabCommands.apply(guid);
            case "setBase" -> SceneCommands.setBase(text("base"));
            case "addSubscene" -> SceneCommands.addSubscene(scene, text("path"));
            case "removeSubscene" -> SceneCommands.removeSubscene(scene, text("id"));
            case "loadSubscene" -> SceneCommands.setSubsceneLoaded(scene, text("id"), flag("loaded"));
            case "lockSubscene" -> SceneCommands.setSubsceneLocked(scene, text("id"), flag("locked"));
            default -> throw new IllegalArgumentException("The editor has no action \"" + text("action") + "\".");
        };
    }

    private void saveAll() {
        Set<String> overwrite =
                request.path("overwrite").valueStream().map(JsonNode::asText).collect(Collectors.toSet());
        reply.set("files", StatusJson.tree(editor.saveAll(overwrite)));
    }

    private RecoveryOffer offer() {
        return editor.status().recovery().stream()
                .filter(offer -> offer.tab().equals(text("tab"))
                        && offer.generation() == request.path("generation").asInt())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Those edits are no longer on offer."));
    }

    /** The value comes as JSON text, so that what the user typed is read by the same parser as a file, to the digit. */
    private JsonNode value() {
        return JsonTrees.parse("The value", text("json"));
    }

    private float coordinate(int axis) {
        JsonNode number = request.path("position").path(axis);
        return number.isNumber() ? number.floatValue() : Float.NaN;
    }

    private String text(String key) {
        return JsonTrees.string(request.path(key));
    }

    private boolean flag(String key) {
        return request.path(key).booleanValue();
    }
}
