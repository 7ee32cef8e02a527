package dev.diorama.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.AssetVisitor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A scene's {@code resources} array, and the asset references of the well-known traits that no registry declares. */
public final class Resources {
    private static final Set<String> SHAPES = Set.of("circle", "square", "triangle", "collider");
    /** Letters before case, and lower case first, as JavaScript's tools sort them. */
    private static final Comparator<String> ALPHABET =
            String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.<String>reverseOrder());

    private static final Comparator<Resource> ORDER =
            Comparator.comparing(Resource::type, ALPHABET).thenComparing(Resource::reference, ALPHABET);

    private Resources() {}

    /**
     * One item of the array.
     *
     * @param type the kind of asset
     * @param reference a guid or a URL
     */
    public record Resource(String type, String reference) {}

    /** Sees a reference together with the node that holds it, which knows its place. */
    public interface PlacedVisitor {
        void visit(String kind, String reference, JsonNode holder);
    }

    /** Whether references of a kind load with their scene. One to another scene is listed, but never preloaded. */
    public static boolean isPreloaded(String kind) {
        return !kind.equals("scene");
    }

    /** Visits the non-empty references of a trait that no registry knows. */
    public static void visit(String trait, JsonNode fields, AssetVisitor visitor) {
        visitPlaced(trait, fields, (kind, reference, holder) -> visitor.visit(kind, reference));
    }

    /** Visits an entry's prefabs, and the references of all its traits as if no registry knew them. */
    public static void visitEntry(JsonNode entry, AssetVisitor visitor) {
        Entries.forEachNode(
                entry,
                node -> one("prefab", node.path("prefab"), (kind, reference, at) -> visitor.visit(kind, reference)));
        Entries.forEachTraits(
                entry,
                (traits, isOverride) ->
                        traits.properties().forEach(trait -> visit(trait.getKey(), trait.getValue(), visitor)));
    }

    public static void visitPlaced(String trait, JsonNode fields, PlacedVisitor visitor) {
        switch (trait) {
            case "Renderable3D" -> {
                one("mesh", fields.path("mesh"), visitor);
                one("material", fields.path("material"), visitor);
            }
            case "Renderable2D" -> {
                if (!SHAPES.contains(JsonTrees.string(fields.path("sprite")))) {
                    one("texture", fields.path("sprite"), visitor);
                }
                one("shader", fields.path("material"), visitor);
            }
            case "UIElement" -> {
                one("texture", fields.path("imageSrc"), visitor);
                one("font", fields.path("fontFamily"), visitor);
            }
            case "AudioSource" -> {
                one("audio", fields.path("clip"), visitor);
                clips("audio", fields.path("clips"), "ref", visitor);
            }
            case "MaterialInstance" -> {
                for (JsonNode override : Entries.items(fields.path("overrides"))) {
                    if (JsonTrees.string(override.path("kind")).equals("texture")) {
                        one("texture", override.path("ref"), visitor);
                    }
                }
            }
            case "Renderable3DPrimitive" -> one("material", fields.path("material"), visitor);
            case "Text3D", "Text2D" -> one("font", fields.path("font"), visitor);
            case "SpriteAnimator" -> one("spriteanim", fields.path("clipSet"), visitor);
            case "SkinnedSprite2D" -> one("rig2d", fields.path("rig"), visitor);
            case "ModelSource" -> one("model", fields.path("glbPath"), visitor);
            case "SkinnedModel" -> one("riggedModel", fields.path("model"), visitor);
            case "SkeletalAnimator" -> one("animset", fields.path("animSet"), visitor);
            case "PrefabInstance" -> one("prefab", fields.path("source"), visitor);
            case "Environment" -> one("environment", fields.path("hdrPath"), visitor);
            case "ParticleEmitter" -> one("particle", fields.path("effect"), visitor);
            case "Director" -> one("timeline", fields.path("timeline"), visitor);
            case "Animator" -> clips("animation", fields.path("clips"), "clip", visitor);
            case "AnimationLibrary" -> fields.path("animSets").forEach(set -> one("animset", set, visitor));
            case "SkinnedMeshRenderer" -> fields.path("materials").forEach(used -> one("material", used, visitor));
            default -> {}
        }
    }

    private static void one(String kind, JsonNode value, PlacedVisitor visitor) {
        if (!JsonTrees.string(value).isEmpty()) {
            visitor.visit(kind, value.textValue(), value);
        }
    }

    /** Clips are a list, or a string that holds one as JSON. */
    private static void clips(String kind, JsonNode clips, String key, PlacedVisitor visitor) {
        JsonNode list;
        try {
            list = JsonTrees.string(clips).isEmpty() ? clips : JsonTrees.parse("", clips.textValue());
        } catch (ProblemException notJson) {
            return;
        }
        for (JsonNode clip : Entries.items(list)) {
            one(kind, clip.path(key), (same, reference, inner) -> visitor.visit(kind, reference, clips));
        }
    }

    /**
     * The array to save: sorted, unique, and with nothing lost from the items that stay.
     *
     * @param collected the references that the scene holds; empty ones are ignored
     * @param old the array that the file had, if any
     * @param mentioned whether data that nothing understands holds a reference, whose old item then stays
     */
    public static ArrayNode build(Collection<Resource> collected, @Nullable JsonNode old, Predicate<String> mentioned) {
        Map<Resource, JsonNode> before = new TreeMap<>(ORDER);
        List<JsonNode> malformed = new ArrayList<>();
        for (JsonNode item : old == null ? List.<JsonNode>of() : Entries.items(old)) {
            if (item.path("type").isTextual() && item.path("path").isTextual()) {
                before.putIfAbsent(
                        new Resource(
                                item.get("type").textValue(), item.get("path").textValue()),
                        item);
            } else {
                malformed.add(item);
            }
        }
        Map<Resource, JsonNode> items = new TreeMap<>(ORDER);
        for (Resource found : collected) {
            // A primitive's material may be a plain texture, which only the old item can tell.
            Resource asTexture = new Resource("texture", found.reference());
            Resource resource = found.type().equals("material") && before.containsKey(asTexture) ? asTexture : found;
            if (!resource.reference().isEmpty()) {
                items.computeIfAbsent(resource, key -> item(key, before.get(key)));
            }
        }
        before.forEach((resource, item) -> {
            if (!items.containsKey(resource) && mentioned.test(resource.reference())) {
                items.put(resource, item(resource, item));
            }
        });
        return JsonTrees.array().addAll(items.values()).addAll(malformed);
    }

    private static ObjectNode item(Resource resource, @Nullable JsonNode old) {
        ObjectNode item = JsonTrees.object().put("type", resource.type()).put("path", resource.reference());
        if (old instanceof ObjectNode kept) {
            item.setAll(kept);
        } else if (resource.type().equals("model")) {
            item.put("postprocessor", "none");
        }
        return item;
    }
}
