package dev.diorama.tools.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.live.Refusal;
import dev.diorama.tools.live.SceneApi;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;

/** An MCP server over two streams, whose tools are a {@link SceneApi}'s requests. */
public final class McpTools implements AutoCloseable {
    /** Held, because a logger that is collected forgets its level. */
    private static final Logger SDK_LOG = Logger.getLogger("io.modelcontextprotocol");

    private final ObjectMapper mapper = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private final JsonNode definitions =
            JsonTrees.parse("tools.json", Objects.requireNonNull(McpTools.class.getResourceAsStream("tools.json")));
    private final McpSyncServer server;

    /** Starts answering. {@code onEnd} runs once the client has closed its stream and has had every reply. */
    public McpTools(SceneApi api, String version, InputStream in, OutputStream out, Runnable onEnd) {
        SDK_LOG.setLevel(Level.WARNING);
        JacksonMcpJsonMapper json = new JacksonMcpJsonMapper(mapper);
        Conversation streams = new Conversation(json, in, out, onEnd);
        server = McpServer.sync(new StdioServerTransportProvider(json, streams.in, streams.out))
                .jsonMapper(json)
                .serverInfo("diorama", version)
                .instructions(definitions.path("instructions").asText())
                .capabilities(ServerCapabilities.builder().tools(false).build())
                // In the order asked, so that a read which follows a mutation sees it.
                .immediateExecution(true)
                .tools(
                        tool("scene_state", arguments -> api.state(parametersOf(arguments))),
                        tool("trait_schema", arguments -> api.schema()),
                        tool(
                                "validate_scene",
                                arguments -> api.validate(arguments.path("path").asText())),
                        tool("mutate_scene", api::mutate))
                .build();
    }

    private SyncToolSpecification tool(String name, UnaryOperator<JsonNode> answer) {
        try {
            return SyncToolSpecification.builder()
                    .tool(mapper.readValue(
                            JsonTrees.text(definitions.path("tools").path(name)), Tool.class))
                    .callHandler((exchange, request) -> call(answer, request))
                    .build();
        } catch (JsonProcessingException failure) {
            throw new IllegalStateException("The definition of " + name + " is broken.", failure);
        }
    }

    private CallToolResult call(UnaryOperator<JsonNode> answer, CallToolRequest request) {
        JsonNode reply;
        try {
            String arguments = mapper.writeValueAsString(Objects.requireNonNullElse(request.arguments(), Map.of()));
            reply = answer.apply(JsonTrees.parse("arguments", arguments));
        } catch (JsonProcessingException | RuntimeException failure) {
            reply = Refusal.of(failure).body();
        }
        return CallToolResult.builder()
                .addTextContent(JsonTrees.text(reply))
                .isError(reply.has("error") || !reply.path("ok").asBoolean(true))
                .build();
    }

    private static Map<String, String> parametersOf(JsonNode arguments) {
        Map<String, String> parameters = new HashMap<>();
        arguments.forEachEntry((name, value) -> parameters.put(name, value.asText("")));
        return parameters;
    }

    @Override
    public void close() {
        server.closeGracefully();
    }
}
