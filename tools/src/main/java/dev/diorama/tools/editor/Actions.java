package dev.diorama.tools.editor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.editor.commands.Clipboard;
import dev.diorama.tools.editor.commands.EntityCommands;
import dev.diorama.tools.editor.commands.HierarchyCommands;
import dev.diorama.tools.editor.commands.PrefabCommands;
import dev.diorama.tools.editor.commands.SceneCommands;
import dev.diorama.tools.editor.commands.TraitCommands;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.model.Consent;
import dev.diorama.tools.editor.model.Editor;
import dev.diorama.tools.editor.recovery.RecoveryOffer;
import dev.diorama.tools.schema.FieldSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3f;

/** One request of the page, {@code {"action": ..., "tab": ..., ...}}, as a call of the editor. */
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
            case "newTab" -> editor.newTab();
            case "open" -> editor.open(text("scene"));
            case "activate" -> editor.activate(tab());
            case "closeTab" -> editor.closeTab(tab(), flag("discard"));
            case "play" -> editor.play();
            case "pause" -> editor.pause();
            case "stop" -> editor.stop();
            case "recover" -> editor.recover(offer());
            case "discardRecovery" -> editor.discardRecovery(offer());
            // Another page, or the game, may have changed the live tab since the user looked.
            default -> editor.in(tab(), this::runInTab);
        }
        return reply;
    }

    private void runInTab() {
        switch (text("action")) {
            case "undo" -> reply.put("remark", editor.undo() ? editor.remark() : "");
            case "redo" -> reply.put("remark", editor.redo() ? editor.remark() : "");
            case "cancel" -> editor.cancel(text("gesture"));
            case "saveAll" ->
                reply.set(
                        "files",
                        StatusJson.tree(editor.saveAll(
                                new Consent(Set.copyOf(texts("overwrite")), Set.copyOf(texts("reformat"))))));
            case "saveAs" -> editor.saveAs(text("scene"), flag("overwrite"));
            case "reload" -> editor.reload(text("scene"));
            case "lockBase" -> editor.lockBase(text("scene"), flag("locked"));
            case "scanMove" ->
                reply.setAll((ObjectNode) StatusJson.tree(editor.scanMove(texts("guids"), text("scene"))));
            case "copy" -> editor.copy(texts("guids"));
            case "paste" -> reply.set("made", StatusJson.tree(editor.paste(text("scene"))));
            default ->
                reply.set("made", StatusJson.tree(editor.execute(command().during(text("gesture")))));
        }
    }

    private Command command() {
        List<String> guids = texts("guids");
        String guid = text("guid");
        String scene = text("scene");
        String trait = text("trait");
        return switch (text("action")) {
            case "setField" -> {
                JsonNode value = value();
                yield Command.forEach(guids, each -> TraitCommands.setField(each, trait, text("field"), value));
            }
            case "setJson" -> {
                JsonNode value = value();
                yield Command.forEach(guids, each -> TraitCommands.setJson(each, trait, value));
            }
            case "addTrait" -> Command.forEach(guids, each -> TraitCommands.add(each, trait));
            case "removeTrait" -> Command.forEach(guids, each -> TraitCommands.remove(each, trait));
            case "addEntity" -> EntityCommands.add(scene, text("parent"), text("name"));
            case "delete" -> EntityCommands.delete(guids);
            case "duplicate" -> Clipboard.duplicate(guids);
            case "moveTo" -> EntityCommands.moveTo(positions());
            case "reparent" -> HierarchyCommands.reparent(guids, text("parent"), flag("anyway"));
            case "placeBeside" -> HierarchyCommands.placeBeside(guids, text("sibling"), flag("after"), flag("anyway"));
            case "moveToScene" -> HierarchyCommands.moveToScene(guids, scene, flag("anyway"));
            case "placePrefab" -> PrefabCommands.place(text("prefab"), scene, text("parent"));
            case "makePrefab" -> PrefabCommands.make(guid, text("name"));
            case "revertField" -> PrefabCommands.revertField(guid, trait, text("field"));
            case "revertInstance" -> PrefabCommands.revert(guid);
            case "applyInstance" -> PrefabCommands.apply(guid);
            case "unpackInstance" -> PrefabCommands.unpack(guid);
            case "setBase" -> SceneCommands.setBase(text("base"));
            case "addSubscene" -> SceneCommands.addSubscene(scene, text("path"));
            case "removeSubscene" -> SceneCommands.removeSubscene(scene, text("id"));
            case "loadSubscene" -> SceneCommands.setSubsceneLoaded(scene, text("id"), flag("loaded"));
            case "lockSubscene" -> SceneCommands.setSubsceneLocked(scene, text("id"), flag("locked"));
            default -> throw new IllegalArgumentException("The editor has no action \"" + text("action") + "\".");
        };
    }

    private int tab() {
        if (!JsonTrees.isInt(request.path("tab"))) {
            throw new IllegalArgumentException("The action \"" + text("action") + "\" must name its \"tab\".");
        }
        return request.path("tab").intValue();
    }

    private RecoveryOffer offer() {
        return editor.status().recovery().stream()
                .filter(offer -> offer.run().equals(text("run"))
                        && offer.generation() == request.path("generation").asInt())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Those edits are no longer on offer."));
    }

    /** The value comes as JSON text, so that what the user typed is read by the same parser as a file, to the digit. */
    private JsonNode value() {
        return JsonTrees.parse("The value", text("json"));
    }

    private Map<String, Vector3f> positions() {
        Map<String, Vector3f> positions = new LinkedHashMap<>();
        request.path("positions")
                .forEachEntry((guid, point) -> positions.put(
                        guid, new Vector3f(coordinate(point, 0), coordinate(point, 1), coordinate(point, 2))));
        return positions;
    }

    private static float coordinate(JsonNode point, int axis) {
        return point.path(axis).isNumber() ? point.path(axis).floatValue() : Float.NaN;
    }

    private String text(String key) {
        return JsonTrees.string(request.path(key));
    }

    private List<String> texts(String key) {
        return FieldSchema.strings(request.path(key));
    }

    private boolean flag(String key) {
        return request.path(key).booleanValue();
    }
}
