package dev.diorama.tools.server;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.tools.cave.CaveFolder.LEVEL;
import static dev.diorama.tools.cave.CaveFolder.entity;
import static dev.diorama.tools.cave.CaveFolder.json;
import static dev.diorama.tools.cave.CaveFolder.lantern;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.cave.CaveFolder;
import dev.diorama.tools.cave.RunningGame;
import dev.diorama.tools.live.Editing;
import dev.diorama.tools.live.Refusal;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevServerTest {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String REFUEL =
            "{'op':'setTrait','entity':{'name':'lamp'},'trait':'Lantern','fields':{'fuel':9}}";

    private record Reply(int status, JsonNode body) {}

    @TempDir
    Path temporary;

    private CaveFolder folder;
    private RunningGame game;
    private DevServer server;

    @BeforeEach
    void start() {
        folder = new CaveFolder(temporary.resolve("game"));
        folder.scene("level", lantern("lamp", 1));
        game = new RunningGame(folder);
        server = DevServer.start(game.live, 0, live -> game.editor);
    }

    @AfterEach
    void stop() {
        server.close();
        game.close();
    }

    private HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(server.uri().resolve(path));
    }

    private static CompletableFuture<Reply> send(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), BodyHandlers.ofString())
                .thenApply(response -> new Reply(response.statusCode(), CaveFolder.parse(response.body())));
    }

    private Reply get(String path) {
        return game.await(send(to(path)));
    }

    private CompletableFuture<Reply> post(String body) {
        return send(to("/api/scene-mutate").POST(BodyPublishers.ofString(body.replace('\'', '"'))));
    }

    private Reply mutate(String path, String ops) {
        return game.await(post("{'path':'" + path + "','ops':[" + ops + "]}"));
    }

    /** By hand, since the JDK's client sets its own Host. */
    private int statusOf(String request, String... headers) throws IOException {
        try (Socket socket = new Socket(server.uri().getHost(), server.uri().getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n").getBytes(UTF_8));
            String line = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
            return Integer.parseInt(line.substring(9, 12));
        }
    }

    @Test
    void aMutationIsInTheFileAndInTheWorldWhenItsReplyComes() {
        assertThat(mutate(LEVEL, REFUEL))
                .isEqualTo(new Reply(200, json("{'ok':true,'changed':1,'errors':[],'warnings':[]}")));
        assertThat(game.fuel("lamp")).isEqualTo(9);
        assertThat(folder.read(LEVEL)).contains("\"fuel\": 9");
        assertThat(get("/api/scene-state?where=Lantern.fuel%3D9")
                        .body()
                        .path("entityCount")
                        .asInt())
                .isEqualTo(1);
        assertThat(mutate(LEVEL, REFUEL).body().path("changed").asInt()).isEqualTo(0);
    }

    @Test
    void aFailedOpIsSkippedAndTheOthersAreWritten() {
        JsonNode reply = game.await(post("{'path':'" + LEVEL
                        + "','returnScene':true,'ops':[{'op':'removeEntity','entity':{'name':'ghost'}}," + REFUEL
                        + "]}"))
                .body();
        assertThat(reply.path("ok").asBoolean(true)).isFalse();
        assertThat(reply.at("/errors/0").asText()).startsWith("op[0] (removeEntity): ");
        assertThat(reply.has("hint")).isTrue();
        assertThat(reply.path("scene")).isEqualTo(CaveFolder.parse(folder.read(LEVEL)));
        assertThat(game.fuel("lamp")).isEqualTo(9);
    }

    @Test
    void concurrentMutationsOfAFileAllLand() {
        List<CompletableFuture<Reply>> replies = IntStream.range(0, 24)
                .mapToObj(each -> post("{'path':'" + LEVEL + "','ops':[{'op':'addEntity','name':'new" + each + "'}]}"))
                .toList();
        replies.forEach(reply ->
                assertThat(game.await(reply).body().path("changed").asInt()).isEqualTo(1));
        assertThat(CaveFolder.parse(folder.read(LEVEL)).path("entities").size()).isEqualTo(25);
        assertThat(get("/api/scene-state?name=new").body().path("entityCount").asInt())
                .isEqualTo(24);
    }

    @Test
    void aMutationThatWouldBeDiscardedIsRefusedHoweverItsPathIsSpelt() throws IOException {
        String before = folder.read(LEVEL);
        game.editor.state = Editing.PlayState.PLAYING;
        Reply playing = mutate(LEVEL, REFUEL);
        assertThat(playing.status()).isEqualTo(409);
        assertThat(playing.body().path("playState").asText()).isEqualTo("playing");

        game.editor.state = Editing.PlayState.STOPPED;
        game.editor.unsaved.add(LEVEL);
        Files.createSymbolicLink(folder.root().resolve("alias"), Path.of("scenes"));
        for (String path : List.of(LEVEL, "./art/../" + LEVEL, "alias/level.scene.json", folder.root() + "/" + LEVEL)) {
            Reply unsaved = mutate(path, REFUEL);
            assertWithMessage(path).that(unsaved.status()).isEqualTo(409);
            assertThat(unsaved.body().path("unsavedChanges").asBoolean()).isTrue();
        }
        assertThat(folder.read(LEVEL)).isEqualTo(before);
    }

    @Test
    void validationAndTheSchemaUseTheGamesTraits() {
        folder.scene("odd", entity("lamp", "", "'Lantern':{'fule':1}"));
        JsonNode reply = get("/api/validate-scene?path=scenes/odd.scene.json").body();
        assertThat(reply.path("schemaApplied").asBoolean()).isTrue();
        assertThat(reply.at("/warnings/0").asText()).matches("scenes/odd.scene.json:2:\\d+: unknown-field: .*fuel.*");
        folder.write("scenes/odd.scene.json", "{");
        assertThat(get("/api/validate-scene?path=scenes/odd.scene.json")
                        .body()
                        .at("/warnings/0")
                        .asText())
                .contains("truncated-file");
        JsonNode schema = get("/api/trait-schema").body();
        assertThat(schema.path("schemaAvailable").asBoolean()).isTrue();
        assertThat(schema.at("/traits/Lantern/fields/fuel/default").asInt()).isEqualTo(10);
    }

    @Test
    void badRequestsGetAStatusAndAnError() {
        folder.prefab("torch", "");
        List<Reply> replies = List.of(
                game.await(post("{'path':")),
                game.await(post("")),
                game.await(post("{'path':'" + LEVEL + "','ops':{}}")),
                mutate("", REFUEL),
                mutate("a\\u0000b", REFUEL),
                mutate(CaveFolder.TORCH, REFUEL),
                get("/api/validate-scene"),
                get("/api/scene-state?limit=many"),
                mutate("scenes/none.scene.json", REFUEL),
                get("/api/validate-scene?path=scenes"),
                get("/api/nothing"),
                get("/api/scene-mutate"));
        assertThat(replies.stream().map(Reply::status))
                .containsExactly(400, 400, 400, 400, 400, 400, 400, 400, 404, 404, 404, 405)
                .inOrder();
        replies.forEach(reply -> assertThat(reply.body().path("error").asText()).isNotEmpty());
    }

    @Test
    void noPathLeadsOutOfTheProject() throws IOException {
        CaveFolder neighbour = new CaveFolder(temporary.resolve("game2"));
        Path outside = neighbour.scene("level", lantern("lamp", 1));
        String before = neighbour.read(LEVEL);
        Files.createSymbolicLink(folder.root().resolve("link"), neighbour.root());
        for (String path : List.of("../game2/" + LEVEL, outside.toString(), "link/" + LEVEL, "../game2/none.json")) {
            assertWithMessage(path).that(mutate(path, REFUEL).status()).isEqualTo(403);
            assertThat(get("/api/validate-scene?path=" + URLEncoder.encode(path, UTF_8))
                            .status())
                    .isEqualTo(403);
        }
        assertThat(neighbour.read(LEVEL)).isEqualTo(before);
    }

    @Test
    void aForeignHostOrOriginIsRefusedOnEveryRoute() throws IOException {
        String own = "localhost:" + server.uri().getPort();
        for (String route :
                List.of("GET /api/trait-schema", "GET /api/events", "GET /page", "GET /static/tools.json")) {
            assertWithMessage(route)
                    .that(statusOf(route, "Host: " + own, "Origin: http://" + own))
                    .isEqualTo(200);
        }
        for (String route : List.of(
                "GET /api/trait-schema",
                "GET /api/events",
                "GET /page",
                "GET /static/tools.json",
                "GET /none",
                "POST /api/scene-mutate",
                "OPTIONS /api/scene-mutate")) {
            for (String host : List.of("game.example", "localhost.game.example")) {
                assertWithMessage(route).that(statusOf(route, "Host: " + host)).isEqualTo(403);
            }
            for (String origin : List.of("http://game.example", "null", "http://localhost:1")) {
                assertWithMessage(route)
                        .that(statusOf(route, "Host: " + own, "Origin: " + origin))
                        .isEqualTo(403);
            }
        }
    }

    @Test
    void aRequestThatIsTooLargeIsRefusedWithOrWithoutALength() throws IOException {
        int size = Exchange.MAX_BODY_BYTES + 1;
        assertThat(statusOf("POST /api/scene-mutate", "Host: localhost", "Content-Length: " + size))
                .isEqualTo(413);
        HttpRequest.Builder chunked = to("/api/scene-mutate")
                .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[size])));
        assertThat(game.await(send(chunked)).status()).isEqualTo(413);
    }

    @Test
    void theEventStreamTellsOfChangesAndEndsWithTheServer() {
        List<String> lines = new CopyOnWriteArrayList<>();
        CompletableFuture<Void> ended = CLIENT.sendAsync(to("/api/events").build(), BodyHandlers.ofLines())
                .thenAcceptAsync(response -> response.body().forEach(lines::add));
        game.tickUntil(() -> lines.contains("event: hello"));
        folder.scene("level", lantern("lamp", 2));
        game.tickUntil(() -> lines.contains("event: reloaded"));
        assertThat(lines)
                .containsAtLeast("event: changed", "data: {\"paths\":[\"" + LEVEL + "\"]}", "event: swapped")
                .inOrder();
        server.close();
        game.tickUntil(ended::isDone);
    }

    @Test
    void withNoFrameARequestTimesOutAndItsWorkNeverRuns() {
        CompletableFuture<Reply> state = send(to("/api/scene-state"));
        AtomicBoolean ran = new AtomicBoolean();
        assertThat(assertThrows(Refusal.class, () -> game.live.call(() -> ran.getAndSet(true)))
                        .status())
                .isEqualTo(504);
        assertThat(state.join().status()).isEqualTo(504);
        game.scenes.update(0);
        assertThat(ran.get()).isFalse();
        assertThat(game.await(CompletableFuture.supplyAsync(() -> game.live.call(Thread::currentThread))))
                .isSameInstanceAs(Thread.currentThread());
    }

    @Test
    void oneLineServesAGameAndATakenPortIsNamed() {
        try (SceneManager scenes = SceneManager.builder(folder.root()).build()) {
            int taken = server.uri().getPort();
            assertThat(assertThrows(ProblemException.class, () -> DevServer.start(scenes, taken))
                            .problem()
                            .code())
                    .isEqualTo("port-in-use");
            // docs:begin dev-server
            DevServer devServer = DevServer.start(scenes, 0);
            // docs:end dev-server
            assertThat(send(HttpRequest.newBuilder(devServer.uri().resolve("/api/trait-schema")))
                            .join()
                            .status())
                    .isEqualTo(200);
            devServer.close();
        }
    }
}
