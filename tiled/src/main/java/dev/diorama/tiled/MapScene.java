package dev.diorama.tiled;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.importing.SceneImport;
import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes one map's entries: the map, its layers and their objects, each before its children. */
final class MapScene {
    private static final Map<String, TiledLayer.Kind> LAYERS = Map.of(
            "layer", TiledLayer.Kind.TILES,
            "objectgroup", TiledLayer.Kind.OBJECTS,
            "imagelayer", TiledLayer.Kind.IMAGE,
            "group", TiledLayer.Kind.GROUP);
    private static final Set<String> SHAPES = Set.of("ellipse", "capsule", "point", "polygon", "polyline", "text");

    /** An entry that others go under, and where it is in the world. */
    private record Parent(String guid, float x, float y) {}

    private final SceneImport scene;
    private final Element map;
    private final Classes classes;
    private final Inherited.Resolver inheritance;
    private final Geometry geometry;
    private final Map<String, String> objectGuids = new HashMap<>();
    private final Set<String> idsSeen = new HashSet<>();

    MapScene(SceneImport scene) {
        this.scene = scene;
        map = Element.read(scene, scene.path(), "map", Place.of(scene.path()));
        classes = new Classes(scene);
        inheritance = new Inherited.Resolver(scene, map);
        Element scale = map.properties().get("unitScale");
        geometry = new Geometry(map, scale == null ? 1 : scale.parse("unitScale", scale.value()));
        if (geometry.scale <= 0) {
            throw map.invalid("unitScale is the game's units in one pixel, and must be above 0.");
        }
    }

    void write() {
        noteObjects(map);
        Map<String, Element> properties = map.properties();
        properties.remove("unitScale");
        Element base = properties.remove("baseScene");
        String baseGuid =
                base == null ? "" : new PropertyValues(scene, objectGuids, map, "the map").asset(base, "scene");
        if (!baseGuid.isEmpty()) {
            scene.setBaseScene(baseGuid);
        }
        ObjectNode traits = placed(scene.path().replaceAll("^.*/|\\.[^.]*$", ""), 0, 0);
        ObjectNode level = traits.putObject("TiledLevel")
                .put("map", Objects.toString(scene.guidOf(scene.path(), false), ""))
                .put("className", map.className());
        level.set("width", JsonTrees.number(geometry.width()));
        level.set("height", JsonTrees.number(geometry.height()));
        level.set("unitScale", JsonTrees.number((float) geometry.scale));
        Parent root = new Parent(guidOf("map"), 0, 0);
        add(map, "the map", root.guid(), new Parent("", 0, 0), map.className(), traits, properties);
        addLayers(map, root);
    }

    private String guidOf(String key) {
        return AssetIds.hash(scene.guid() + "|" + key);
    }

    private void noteObjects(Element layer) {
        layer.all("object").forEach(object -> objectGuids.put(object.id(), guidOf("object " + object.id())));
        layer.children.stream().filter(child -> LAYERS.containsKey(child.name)).forEach(this::noteObjects);
    }

    /** As after merging two versions of a map. Only the first keeps its guid through later edits. */
    private String uniqueGuid(String kind, Element element, String subject) {
        String key = kind + " " + element.id();
        if (idsSeen.add(key) && !element.id().isEmpty()) {
            return guidOf(key);
        }
        if (kind.equals("object") || !element.id().isEmpty()) {
            scene.report(Problem.warning(
                    "duplicate-id",
                    element.place(),
                    subject + ": It has no id of its own, so saves lose track of it. Cut and paste it in Tiled."));
        }
        idsSeen.add(key + "~" + idsSeen.size());
        return guidOf(key + "~" + idsSeen.size());
    }

    private static String subjectOf(String kind, Element element) {
        String name = element.get("name");
        return kind + " " + element.id() + (name.isEmpty() ? "" : " \"" + name + "\"");
    }

    private static ObjectNode placed(String name, float x, float y) {
        ObjectNode traits = JsonTrees.object();
        if (!name.isEmpty()) {
            traits.putObject("EntityAttributes").put("name", name);
        }
        setPoint(traits.putObject("Transform"), x, y);
        return traits;
    }

    private static void setPoint(ObjectNode point, float x, float y) {
        // Adding 0 turns -0 into 0.
        point.set("x", JsonTrees.number(x + 0f));
        point.set("y", JsonTrees.number(y + 0f));
    }

    private void addLayers(Element group, Parent parent) {
        for (Element layer : group.children) {
            TiledLayer.Kind kind = LAYERS.get(layer.name);
            if (kind != null) {
                float x = geometry.length(layer.number("offsetx", 0));
                float y = -geometry.length(layer.number("offsety", 0));
                ObjectNode traits = placed(layer.get("name"), x, y);
                ObjectNode own = traits.putObject("TiledLayer")
                        .put("kind", kind.name())
                        .put("className", layer.className())
                        .put("visible", layer.number("visible", 1) != 0);
                own.set("id", JsonTrees.number((long) layer.number("id", 0)));
                own.set("opacity", JsonTrees.number((float) Geometry.rounded(layer.number("opacity", 1))));
                String subject = subjectOf("layer", layer);
                Parent here = new Parent(uniqueGuid("layer", layer, subject), parent.x() + x, parent.y() + y);
                add(layer, subject, here.guid(), parent, layer.className(), traits, layer.properties());
                layer.all("object").forEach(object -> addObject(inheritance.resolve(object), here));
                addLayers(layer, here);
            }
        }
    }

    private void addObject(Inherited inherited, Parent layer) {
        Element object = inherited.object();
        TiledObject.Point anchor = geometry.position(object.number("x", 0), object.number("y", 0));
        ObjectNode traits = placed(object.get("name"), anchor.x(), anchor.y());
        double clockwise = Geometry.rounded(object.number("rotation", 0));
        if (clockwise != 0) {
            JsonTrees.objectIn(traits, "Transform").set("rz", JsonTrees.number((float) (-clockwise * Math.PI / 180)));
        }
        traits.set("TiledObject", describe(inherited));
        String subject = subjectOf("object", object);
        String guid = uniqueGuid("object", object, subject);
        add(object, subject, guid, layer, inherited.className(), traits, inherited.properties());
    }

    private ObjectNode describe(Inherited inherited) {
        Element object = inherited.object();
        Element shape = object.children.stream()
                .filter(child -> SHAPES.contains(child.name))
                .findFirst()
                .orElse(new Element(object.file, object.line, object.number("gid", 0) != 0 ? "tile" : "rectangle"));
        ObjectNode fields = JsonTrees.object()
                .put("className", inherited.className())
                .put("shape", shape.name.toUpperCase(Locale.ROOT))
                .put("text", shape.name.equals("text") ? shape.text : "")
                .put("flipX", (inherited.flips() & Inherited.FLIP_X) != 0)
                .put("flipY", (inherited.flips() & Inherited.FLIP_Y) != 0)
                .put("visible", object.number("visible", 1) != 0);
        fields.set("id", JsonTrees.number((long) object.number("id", 0)));
        fields.set("tile", JsonTrees.number(inherited.tile()));
        fields.set("width", JsonTrees.number(geometry.length(object.number("width", 0))));
        fields.set("height", JsonTrees.number(geometry.length(object.number("height", 0))));
        ArrayNode points = fields.putArray("points");
        for (String pair : shape.get("points").trim().split("\\s+", -1)) {
            if (!pair.isEmpty()) {
                int comma = pair.indexOf(',');
                TiledObject.Point point = geometry.step(
                        shape.parse("point", pair.substring(0, Math.max(0, comma))),
                        shape.parse("point", pair.substring(comma + 1)));
                setPoint(points.addObject(), point.x(), point.y());
            }
        }
        return fields;
    }

    private void add(
            Element element,
            String subject,
            String guid,
            Parent parent,
            String className,
            ObjectNode traits,
            Map<String, Element> properties) {
        PropertyValues values = new PropertyValues(scene, objectGuids, element, subject);
        addTraits(traits, className, properties, values);
        Classes.Prefab prefab = classes.prefab(className);
        if (prefab != null && prefab.guid().isEmpty()) {
            values.warn("missing-prefab", prefab.path() + " has no id. Run diorama import.");
            prefab = null;
        }
        // Only a root is carried to the next level.
        boolean isRoot = traits.has("Persistent") || (prefab != null && prefab.isPersistent());
        if (isRoot) {
            ObjectNode pose = JsonTrees.objectIn(traits, "Transform");
            setPoint(
                    pose,
                    pose.path("x").floatValue() + parent.x(),
                    pose.path("y").floatValue() + parent.y());
        }
        ObjectNode entry = JsonTrees.object().put("guid", guid);
        if (prefab == null) {
            entry.set("traits", traits);
        } else {
            entry.put("prefab", prefab.guid()).putObject("overrides").set(prefab.rootId(), traits);
        }
        JsonTrees.objectIn(JsonTrees.objectIn(entry, "traits"), "EntityAttributes")
                .put("parentId", isRoot ? "" : parent.guid());
        scene.add(JsonTrees.text(entry), element.line, subject);
    }

    private void addTraits(
            ObjectNode traits, String className, Map<String, Element> properties, PropertyValues values) {
        Classes.Trait own = classes.trait(className);
        Map<String, Element> ownFields = new LinkedHashMap<>();
        Map<String, Element> others = new LinkedHashMap<>();
        properties.forEach((name, property) -> {
            Classes.Trait typed = classes.trait(property.get("propertytype"));
            Classes.Trait named = typed != null ? typed : classes.trait(name);
            if (own != null && !PropertyValues.fieldOf(own.schema(), name).isMissingNode()) {
                ownFields.put(name, property);
            } else if (named != null && property.get("type").equals("class")) {
                merge(traits, named, values.fields(named.schema(), property.properties()));
            } else {
                others.put(name, property);
            }
        });
        if (own != null) {
            merge(traits, own, values.fields(own.schema(), ownFields));
        }
        ObjectNode rest = values.others(others);
        if (!rest.isEmpty()) {
            traits.set("TiledProperties", rest);
        }
    }

    private static void merge(ObjectNode traits, Classes.Trait trait, ObjectNode fields) {
        if (fields.isEmpty() && trait.schema().path("fields").isEmpty()) {
            traits.put(trait.name(), true);
        } else {
            JsonTrees.objectIn(traits, trait.name()).setAll(fields);
        }
    }
}
