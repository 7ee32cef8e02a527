package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.spi.TraitType;
import dev.diorama.world.World;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the fields that are never saved, and so have no generated writer, from a trait's record. */
final class RuntimeFields {
    private record Fields(Class<? extends Record> trait, List<Method> accessors) {}

    private final World world;
    private final Map<String, Fields> byTrait = new HashMap<>();

    RuntimeFields(World world, JsonNode schema) {
        this.world = world;
        for (TraitType<?> type : world.traits().types()) {

            JsonNode fields = schema.path(type.name()).path("fields");
            List<Method> accessors = new ArrayList<>();
            for (RecordComponent component : type.valueClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                if (fields.path(component.getName()).path("runtimeOnly").asBoolean() && accessor.trySetAccessible()) {
                    accessors.add(accessor);
                }
            }
            if (!accessors.isEmpty()) {
                byTrait.put(type.name(), new Fields(type.valueClass().asSubclass(Record.class), accessors));
            }
        }
    }

    /** An entity's traits that have such fields, by name. It reads the world, so it runs on the game thread. */
    Map<String, Record> valuesOf(long entity) {
        Map<String, Record> values = new HashMap<>();
        byTrait.forEach((name, fields) -> {
            Record value = world.find(entity, fields.trait());
            if (value != null) {
                values.put(name, value);
            }
        });
        return values;
    }

    /** Adds those values' fields to the entity's saved traits, on any thread. */
    ObjectNode addTo(ObjectNode traits, Map<String, Record> values) {
        values.forEach((name, value) -> {
            ObjectNode all = traits.get(name) instanceof ObjectNode saved ? saved.deepCopy() : JsonTrees.object();
            Objects.requireNonNull(byTrait.get(name))
                    .accessors()
                    .forEach(accessor -> all.set(accessor.getName(), jsonOf(read(accessor, value))));
            traits.set(name, all);
        });
        return traits;
    }

    private static @Nullable Object read(Method accessor, Record value) {
        try {
            return accessor.invoke(value);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(accessor + " failed: " + failure.getCause(), failure);
        }
    }

    /** A native object gives only its class, since its own text may be huge or touch memory that is freed. */
    private static JsonNode jsonOf(@Nullable Object value) {
        if (value instanceof Float number) {
            return JsonTrees.number(number.floatValue());
        } else if (value instanceof Double number) {
            return JsonTrees.number(number.doubleValue());
        } else if (value instanceof Number number) {
            return JsonTrees.number(number.longValue());
        } else if (value instanceof Boolean flag) {
            return BooleanNode.valueOf(flag);
        } else if (value instanceof String || value instanceof Character || value instanceof Enum<?>) {
            return TextNode.valueOf(value.toString());
        }
        return value == null
                ? NullNode.getInstance()
                : TextNode.valueOf("<" + value.getClass().getTypeName() + ">");
    }
}
