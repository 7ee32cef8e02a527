package dev.diorama.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The format's own steps, one for each version after the oldest. They change the tree in place. */
public final class FormatSteps {
    private static final List<String> TEXT_FIELDS = List.of("fontSize", "fontWeight", "textColor", "textAlign");
    private static final Set<String> RENDERABLES =
            Set.of("Renderable3D", "Renderable3DPrimitive", "Renderable2D", "SkinnedModel", "ParticleEmitter");

    private FormatSteps() {}

    public static void run(ObjectNode scene, int from) {
        for (int target = from + 1; target <= SceneFormat.VERSION; target++) {
            stepTo(target).accept(scene);
            scene.set("version", JsonTrees.number((long) target));
        }
        if (from < SceneFormat.VERSION && !scene.has("resources")) {
            scene.putArray("resources");
        }
    }

    /** Throws for a version that has no step, so that the constant cannot rise without one. */
    static Consumer<ObjectNode> stepTo(int version) {
        return switch (version) {
            case 4 -> onTraits(FormatSteps::splitText);
            case 5 -> onTraits(FormatSteps::mergeUi);
            case 6 -> FormatSteps::listResources;
            case 7 -> onTraits(FormatSteps::splitSize);
            case 8 -> onTraits(FormatSteps::movePersistentGuid);
            case 9 -> scene -> renameActive(scene.path("entities"));
            // These mark baseScene, guids in rootInstanceId and entries without ids. Both forms of each are read.
            case 10, 11, 12 -> scene -> {};
            default -> throw new IllegalStateException("No step leads to version " + version + ".");
        };
    }

    private static Consumer<ObjectNode> onTraits(Consumer<ObjectNode> step) {
        return scene -> {
            for (JsonNode entry : Entries.items(scene.path("entities"))) {
                if (entry.path("traits") instanceof ObjectNode traits) {
                    step.accept(traits);
                }
            }
        };
    }

    private static void splitText(ObjectNode traits) {
        if (traits.path("UIStyle") instanceof ObjectNode style) {
            for (String field : TEXT_FIELDS) {
                if (style.has(field) && !traits.has("UIText")) {
                    traits.putObject("UIText");
                }
                // A field that both hold stays where it is, so that neither value is lost here.
                if (style.has(field) && traits.path("UIText") instanceof ObjectNode text && !text.has(field)) {
                    text.set(field, style.remove(field));
                }
            }
        }
        if (traits.has("RenderableUI")) {
            traits.remove("Transform");
        }
    }

    private static void mergeUi(ObjectNode traits) {
        if (traits.path("UIElement") instanceof ObjectNode element) {
            for (String name : List.of("UIStyle", "UIText", "UIContent")) {
                if (traits.path(name) instanceof ObjectNode part) {
                    element.setAll(part);
                }
                traits.remove(name);
            }
            element.remove("elementType");
        }
    }

    private static void listResources(ObjectNode scene) {
        if (!scene.has("resources")) {
            List<Resources.Resource> found = new ArrayList<>();
            for (JsonNode entry : Entries.items(scene.path("entities"))) {
                Resources.visitEntry(entry, (kind, reference) -> found.add(new Resources.Resource(kind, reference)));
            }
            scene.set("resources", Resources.build(found, null, reference -> false));
        }
    }

    private static void splitSize(ObjectNode traits) {
        if (traits.path("Renderable2D") instanceof ObjectNode renderable && renderable.has("size")) {
            JsonNode size = renderable.remove("size");
            renderable.set("width", size);
            renderable.set("height", size.deepCopy());
        }
    }

    private static void movePersistentGuid(ObjectNode traits) {
        if (traits.path("Persistent") instanceof ObjectNode persistent) {
            if (traits.path(Entries.ATTRIBUTES) instanceof ObjectNode attributes
                    && JsonTrees.string(attributes.path("guid")).isEmpty()
                    && !JsonTrees.string(persistent.path("guid")).isEmpty()) {
                attributes.set("guid", persistent.get("guid"));
            }
            traits.put("Persistent", true);
        }
    }

    private static void renameActive(JsonNode node) {
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (RENDERABLES.contains(field.getKey())
                    && field.getValue() instanceof ObjectNode renderable
                    && renderable.has("isActive")) {
                renderable.putIfAbsent("isVisible", renderable.remove("isActive"));
            }
        }
        node.forEach(FormatSteps::renameActive);
    }
}
