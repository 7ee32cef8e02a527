package dev.diorama.tools.editor;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.StdSerializer;
import dev.diorama.internal.format.Subscene;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.tools.editor.model.Finding;
import dev.diorama.tools.editor.model.Status;
import dev.diorama.tools.live.FindingJson;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** The editor's state as the page reads it. */
final class StatusJson {
    private static final int MAX_PROBLEMS = 500;

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .addModule(new SimpleModule()
                    .addSerializer(as(Problem.class, FindingJson::toJson))
                    .addSerializer(as(Instant.class, Instant::toEpochMilli))
                    .addSerializer(as(
                            Subscene.class,
                            subscene -> JsonTrees.object()
                                    .put("id", subscene.id())
                                    .put("path", subscene.path())
                                    .put("loaded", subscene.loaded())
                                    .put("locked", subscene.locked()))))
            .build();

    private StatusJson() {}

    /** One of the model's records, or a list of them. The names of their components are the keys that the page reads. */
    static JsonNode tree(Object value) {
        return MAPPER.valueToTree(value);
    }

    private static <T> JsonSerializer<?> as(Class<T> type, Function<T, Object> form) {
        return new StdSerializer<>(type) {
            private static final long serialVersionUID = 1;

            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                provider.defaultSerializeValue(form.apply(value), out);
            }
        };
    }

    static ObjectNode of(Status status, boolean headless) {
        return ((ObjectNode) tree(status)).put("headless", headless).remove(List.of("testing", "unsaved"));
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
}
