package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.Transform;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.NearNames;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.trait.TraitType;
import dev.diorama.world.World;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Answers one request for the live state, on the game thread. What it gives shares nothing with the world. */
final class SceneState {
    private final SceneManager scenes;
    private final World world;
    private final SceneGraph graph;
    private final JsonNode schema;
    private final StateQuery query;
    private final WorldReader reader;
    private final RuntimeFields runtimeFields;
    private final List<String> warnings;

    SceneState(SceneManager scenes, JsonNode schema, StateQuery query) {
        this.scenes = scenes;
        this.world = scenes.world();
        this.graph = scenes.graph();
        this.schema = schema;
        this.query = query;
        this.reader = new WorldReader(scenes);
        this.runtimeFields = new RuntimeFields(world, schema);
        this.warnings = new ArrayList<>(query.warnings);
    }

    ObjectNode read() {
        long[] chosen = choose();
        int shown = (int) Math.min(chosen.length, query.limit);
        Scene primary = scenes.primary();
        ObjectNode reply = JsonTrees.object()
                .put("scenePath", primary == null ? null : primary.path())
                .put("entityCount", shown);
        ArrayNode entities = reply.putArray("entities");
        Arrays.stream(chosen, 0, shown).forEach(entity -> entities.add(describe(entity)));
        if (shown < chosen.length) {
            reply.put("truncated", true).put("totalCount", chosen.length);
        }
        String trait = query.text("trait");
        if (trait != null && !schema.has(trait) && entities.findValue(trait) == null) {
            warnings.add("No entity here has a trait \"" + trait + "\"." + NearNames.hint(trait, namesIn(schema)));
        }
        if (!warnings.isEmpty()) {
            warnings.forEach(reply.putArray("warnings")::add);
        }
        if (query.isIndex()) {
            reply.put("hint", "This is an index. For values, filter by id, guid, name, where or trait, or set full.");
        } else if (shown < chosen.length) {
            reply.put("hint", "Raise limit, or narrow the filter, to see the rest.");
        }
        return reply;
    }

    private long[] choose() {
        Long id = query.id;
        String guid = query.text("guid");
        String name = query.text("name");
        String where = query.text("where");
        LongStream entities = id != null
                ? LongStream.of(id)
                : guid != null ? LongStream.of(world.findByGuid(guid)) : Arrays.stream(reader.entities());
        entities = entities.filter(world::isAlive);
        if (guid != null) {
            entities = entities.filter(entity -> entity == world.findByGuid(guid));
        }
        if (name != null) {
            String part = name.toLowerCase(Locale.ROOT);
            entities = entities.filter(
                    entity -> graph.name(entity).toLowerCase(Locale.ROOT).contains(part));
        }
        if (where != null) {
            entities = entities.filter(testOf(where));
        }
        if (!query.isFiltered() && !query.flag("resources")) {
            for (TraitType<?> type : world.traits().types()) {
                if (type.category() == TraitType.Category.RESOURCE) {
                    entities = entities.filter(holds(type).negate());
                }
            }
        }
        return entities.toArray();
    }

    private LongPredicate holds(TraitType<?> type) {
        Class<? extends Record> trait = type.valueClass().asSubclass(Record.class);
        return entity -> world.has(entity, trait);
    }

    private LongPredicate testOf(String text) {
        Where where;
        try {
            where = Where.parse(text);
        } catch (IllegalArgumentException malformed) {
            warnings.add("where \"" + text + "\" was not applied. " + malformed.getMessage());
            return entity -> true;
        }
        JsonNode fields = schema.path(where.trait()).path("fields");
        if (fields.isMissingNode()) {
            warnings.add("The schema has no trait \"" + where.trait() + "\", so where saw only data kept from files."
                    + NearNames.hint(where.trait(), namesIn(schema)));
        } else if (!fields.has(where.topField())) {
            warnings.add(where.trait() + " has no field \"" + where.topField() + "\"."
                    + NearNames.hint(where.topField(), namesIn(fields)));
        }
        int index = world.traits().indexOf(where.trait());
        LongPredicate isCandidate =
                index < 0 ? entity -> true : holds(world.traits().types().get(index));
        return isCandidate.and(entity -> where.matches(runtimeFields.addTo(reader.savedTraits(entity), entity)));
    }

    private ObjectNode describe(long entity) {
        ObjectNode item = JsonTrees.object().put("id", entity);
        if (query.isIndex()) {
            item.put("guid", world.guid(entity));
        }
        item.put("name", graph.name(entity))
                .put("parentId", graph.parent(entity))
                .put("layer", graph.layer(entity));
        ObjectNode traits = reader.savedTraits(entity);
        if (query.isIndex()) {
            namesIn(traits).forEach(item.putArray("traits")::add);
            return item;
        }
        if (query.flag("full")) {
            runtimeFields.addTo(traits, entity);
        }
        String only = query.text("trait");
        item.set("traits", rounded(only == null ? traits : traits.retain(only)));
        if (query.flag("world")) {
            item.put("activeInHierarchy", world.isActiveInHierarchy(entity));
            if (world.has(entity, Transform.class)) {
                item.set("world", rounded(poseOf(entity)));
            }
        }
        return item;
    }

    private ObjectNode poseOf(long entity) {
        Matrix4f rotation = graph.worldRotation(entity, new Quaternionf()).get(new Matrix4f());
        ObjectNode pose = JsonTrees.object();
        pose.set("position", triple(graph.worldPosition(entity, new Vector3f())));
        pose.set("rotation", triple(anglesOf(rotation)));
        return pose.set("scale", triple(graph.worldScale(entity, new Vector3f())));
    }

    /** Euler XYZ. At a quarter turn about y only the sum of the other two angles is known, and x takes it all. */
    private static Vector3f anglesOf(Matrix4f rotation) {
        double cosY = Math.hypot(rotation.m21(), rotation.m22());
        double y = Math.atan2(rotation.m20(), cosY);
        return cosY < 1e-4
                ? new Vector3f().set(Math.atan2(rotation.m12(), rotation.m11()), y, 0)
                : new Vector3f()
                        .set(
                                Math.atan2(-rotation.m21(), rotation.m22()),
                                y,
                                Math.atan2(-rotation.m10(), rotation.m00()));
    }

    private static ArrayNode triple(Vector3f vector) {
        return JsonTrees.array()
                .add(WorldReader.measured(vector.x))
                .add(WorldReader.measured(vector.y))
                .add(WorldReader.measured(vector.z));
    }

    /** A copy. Whole numbers stay exact, since they are counts, colours and ids. */
    private JsonNode rounded(JsonNode value) {
        if (value.isObject()) {
            ObjectNode copy = JsonTrees.object();
            value.properties().forEach(field -> copy.set(field.getKey(), rounded(field.getValue())));
            return copy;
        }
        if (value.isArray()) {
            ArrayNode copy = JsonTrees.array();
            value.forEach(item -> copy.add(rounded(item)));
            return copy;
        }
        if (query.precision == 0 || !value.isNumber() || value.doubleValue() == Math.rint(value.doubleValue())) {
            return value;
        }
        BigDecimal digits = new BigDecimal(JsonTrees.text(value));
        return digits.precision() <= query.precision
                ? value
                : JsonTrees.number(
                        digits.round(new MathContext(query.precision)).doubleValue());
    }

    private static List<String> namesIn(JsonNode object) {
        List<String> names = new ArrayList<>();
        object.fieldNames().forEachRemaining(names::add);
        return names;
    }
}
