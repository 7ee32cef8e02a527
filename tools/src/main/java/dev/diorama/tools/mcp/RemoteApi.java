package dev.diorama.tools.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.live.Refusal;
import dev.diorama.tools.live.SceneApi;
import dev.diorama.tools.server.DevServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;

/** Passes requests on to the dev server of a game that is running on this machine. */
public final class RemoteApi implements SceneApi {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final String server;

    /** The server need not be up until a request is made. */
    public RemoteApi(int port) {
        server = "http://" + DevServer.ADDRESS + ":" + port;
    }

    @Override
    public JsonNode state(Map<String, String> parameters) {
        return send(request("scene-state", parameters));
    }

    @Override
    public JsonNode schema() {
        return send(request("trait-schema", Map.of()));
    }

    @Override
    public JsonNode validate(String path) {
        return send(request("validate-scene", Map.of("path", path)));
    }

    @Override
    public JsonNode mutate(JsonNode request) {
        return send(request("scene-mutate", Map.of())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JsonTrees.text(request))));
    }

    private HttpRequest.Builder request(String endpoint, Map<String, String> parameters) {
        String query = parameters.entrySet().stream()
                .map(each -> URLEncoder.encode(each.getKey(), UTF_8) + "=" + URLEncoder.encode(each.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        return HttpRequest.newBuilder(URI.create(server + "/api/" + endpoint + "?" + query))
                .timeout(PATIENCE);
    }

    private JsonNode send(HttpRequest.Builder request) {
        try {
            HttpResponse<InputStream> response =
                    client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            JsonNode body = JsonTrees.parse(server, response.body());
            if (response.statusCode() != 200) {
                Refusal refusal =
                        new Refusal(response.statusCode(), body.path("error").asText());
                body.properties().forEach(key -> refusal.with(key.getKey(), key.getValue()));
                throw refusal;
            }
            return body;
        } catch (IOException failure) {
            throw new Refusal(502, "No dev server answers at " + server + ". Start the game, or diorama serve.");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new Refusal(503, "The request was interrupted.");
        }
    }
}
