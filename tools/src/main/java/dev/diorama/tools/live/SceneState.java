package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.Transform;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.spi.TraitType;
import dev.diorama.tools.schema.NearNames;
import dev.diorama.world.World;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Answers one request for the live state, as of one frame. What it gives shares nothing with the world. */
final class SceneState {
    /** Up to here, printing the entities costs the game less than copying a large world would. */
    private static final int FEW = 256;

    /** What only the live world can say of an entity. */
    private record Row(
            long id,
            String guid,
            String name,
            long parent,
            String layer,
            boolean active,
            Map<String, Record> runtimeValues,
            @Nullable Pose pose) {}

    private record Pose(Vector3f position, Quaternionf rotation, Vector3f scale) {}

    private final SceneManager scenes;
    private final World world;
    private final SceneGraph graph;
    private final JsonNode schema;
    private final StateQuery query;
    private final WorldReader reader;
    private final RuntimeFields runtimeFields;
    private final List<String> warnings;
    private final @Nullable Where where;

    SceneState(SceneManager scenes, JsonNode schema, StateQuery query) {
        this.scenes = scenes;
        this.world = scenes.world();
        this.graph = scenes.graph();
        this.schema = schema;
        this.query = query;
        this.reader = new WorldReader(scenes);
        this.runtimeFields = new RuntimeFields(world, schema);
        this.warnings = new ArrayList<>(query.warnings);
        this.where = parseWhere(query.text("where"), schema, warnings);
    }

    /** Runs on the game thread, and leaves the slow part of a large answer to the thread that asks for it. */
    Supplier<ObjectNode> capture() {
        long[] candidates = choose();
        List<Row> rows = Arrays.stream(candidates)
                .limit(where == null ? query.limit : Long.MAX_VALUE)
                .mapToObj(this::rowOf)
                .toList();
        Scene primary = scenes.primary();
        String path = primary == null ? null : primary.path();
        if (rows.size() <= FEW) {
            ObjectNode reply = answer(path, rows, candidates.length, reader::savedTraits);
            return () -> reply;
        }
        LongFunction<ObjectNode> frozen = reader.freeze();
        return () -> answer(path, rows, candidates.length, frozen);
    }

    private Row rowOf(long entity) {
        Pose pose = query.flag("world") && world.has(entity, Transform.class)
                ? new Pose(
                        graph.worldPosition(entity, new Vector3f()),
                        graph.worldRotation(entity, new Quaternionf()),
                        graph.worldScale(entity, new Vector3f()))
                : null;
        return new Row(
                entity,
                query.isIndex() ? world.guid(entity) : "",
                graph.name(entity),
                graph.parent(entity),
                graph.layer(entity),
                world.isActiveInHierarchy(entity),
                where != null || query.flag("full") ? runtimeFields.valuesOf(entity) : Map.of(),
                pose);
    }

    private ObjectNode answer(@Nullable String path, List<Row> rows, int candidates, LongFunction<ObjectNode> saved) {
        Where test = where;
        List<Row> chosen = test == null
                ? rows
                : rows.stream()
                        .filter(row -> test.matches(runtimeFields.addTo(saved.apply(row.id()), row.runtimeValues())))
                        .toList();
        int total = test == null ? candidates : chosen.size();
        int shown = (int) Math.min(total, query.limit);
        ObjectNode reply = JsonTrees.object().put("scenePath", path).put("entityCount", shown);
        ArrayNode entities = reply.putArray("entities");
        chosen.subList(0, shown).forEach(row -> entities.add(describe(row, saved.apply(row.id()))));
        if (shown < total) {
            reply.put("truncated", true).put("totalCount", total);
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
        } else if (shown < total) {
            reply.put("hint", "Raise limit, or narrow the filter, to see the rest.");
        }
        return reply;
    }

    private long[] choose() {
        Long id = query.id;
        String guid = query.text("guid");
        String name = query.text("name");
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
        int tested = where == null ? -1 : world.traits().indexOf(where.trait());
        if (tested >= 0) {
            entities = entities.filter(holds(world.traits().types().get(tested)));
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

    private static @Nullable Where parseWhere(@Nullable String text, JsonNode schema, List<String> warnings) {
        if (text == null) {
            return null;
        }
        Where where;
        try {
            where = Where.parse(text);
        } catch (IllegalArgumentException malformed) {
            warnings.add("where \"" + text + "\" was not applied. " + malformed.getMessage());
            return null;
        }
        JsonNode fields = schema.path(where.trait()).path("fields");
        if (fields.isMissingNode()) {
            warnings.add("The schema has no trait \"" + where.trait() + "\", so where saw only data kept from files."
                    + NearNames.hint(where.trait(), namesIn(schema)));
        } else if (!fields.has(where.topField())) {
            warnings.add(where.trait() + " has no field \"" + where.topField() + "\"."
                    + NearNames.hint(where.topField(), namesIn(fields)));
        }
        return where;
    }

    private ObjectNode describe(Row row, ObjectNode traits) {
        ObjectNode item = JsonTrees.object().put("id", row.id());
        if (query.isIndex()) {
            item.put("guid", row.guid());
        }
        item.put("name", row.name()).put("parentId", row.parent()).put("layer", row.layer());
        if (query.isIndex()) {
            namesIn(traits).forEach(item.putArray("traits")::add);
            return item;
        }
        if (query.flag("full")) {
            runtimeFields.addTo(traits, row.runtimeValues());
        }
        String only = query.text("trait");
        item.set("traits", rounded(only == null ? traits : traits.retain(only)));
        if (query.flag("world")) {
            item.put("activeInHierarchy", row.active());
            if (row.pose() != null) {
                item.set("world", rounded(jsonOf(row.pose())));
            }
        }
        return item;
    }

    private static ObjectNode jsonOf(Pose pose) {
        ObjectNode json = JsonTrees.object();
        json.set("position", triple(pose.position()));
        json.set("rotation", triple(anglesOf(pose.rotation().get(new Matrix4f()))));
        return json.set("scale", triple(pose.scale()));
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
        return object.propertyStream().map(Map.Entry::getKey).toList();
    }
}
