package dev.diorama.tools.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.cave.CaveFolder.LEVEL;
import static dev.diorama.tools.cave.CaveFolder.basedOn;
import static dev.diorama.tools.cave.CaveFolder.entity;
import static dev.diorama.tools.cave.CaveFolder.instance;
import static dev.diorama.tools.cave.CaveFolder.lantern;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.diorama.tools.cave.CaveFolder;
import dev.diorama.tools.cave.CaveGame;
import dev.diorama.tools.live.SceneLock;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code diorama.jar} as a user runs it, from the project's folder and in a locale that has only ASCII. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BuiltJarIT {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";
    private static final String JAR =
            Path.of("target/diorama.jar").toAbsolutePath().toString();
    private static final String CLASSES =
            Path.of("target/test-classes").toAbsolutePath().toString();

    @TempDir
    Path temporary;

    private CaveFolder game;
    private final List<Process> started = new ArrayList<>();

    @BeforeEach
    void makeProject() {
        game = new CaveFolder(temporary.resolve("my game"));
        game.scene("level", lantern("lamp", 1));
    }

    @AfterEach
    void endProcesses() {
        started.forEach(Process::destroyForcibly);
    }

    private Process start(List<String> javaArguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(JAVA, QUICK_START), javaArguments.stream())
                        .toList())
                .directory(game.root().toFile())
                .redirectError(temporary.resolve("err" + started.size()).toFile());
        builder.environment().put("LC_ALL", "C");
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process process = builder.start();
        started.add(process);
        return process;
    }

    private Outcome finish(Process process, String input) throws Exception {
        process.getOutputStream().write(input.replace('\'', '"').getBytes(UTF_8));
        process.getOutputStream().close();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(
                process.waitFor(), out, Files.readString(temporary.resolve("err" + started.indexOf(process))));
    }

    private static List<String> jar(String... arguments) {
        return Stream.concat(Stream.of("-jar", JAR), Stream.of(arguments)).toList();
    }

    private Outcome diorama(String... arguments) throws Exception {
        return finish(start(jar(arguments)), "");
    }

    @Test
    void itHasAVersionAndSpeaksUtf8() throws Exception {
        assertThat(diorama("--version").out()).matches("diorama \\d\\S+\\s+");
        Outcome mutated = finish(
                start(jar("mutate", LEVEL, "--ops", "-")),
                "[{'op':'addEntity','name':'é😀','traits':{'Transform':{'é':1}}},{'op':'addEntity','name':'é😀'}]");
        assertThat(mutated.code()).isEqualTo(1);
        assertThat(mutated.err()).containsMatch("unknown-field: .*é");
        assertThat(diorama("inspect", LEVEL).out()).contains("  é😀");
    }

    @Test
    void aGamesTraitsComeFromItsClassesOrItsSchema() throws Exception {
        game.scene("level", entity("lamp", "", "'Lantern':{'fuel':'full'}"));
        assertThat(diorama("validate", ".", "--strict").code()).isEqualTo(0);
        for (Outcome checked : List.of(
                diorama("validate", ".", "--classpath", CLASSES),
                diorama("validate", ".", "--schema", CLASSES + "/META-INF/diorama/Cave.schema.json"))) {
            assertThat(checked.code()).isEqualTo(1);
            assertThat(checked.out()).containsMatch("^scenes.level.scene.json:2:\\d+: wrong-type: ");
        }
        assertThat(diorama("validate", ".", "--classpath", "scenes").err()).startsWith("bad-classpath: ");
    }

    @Test
    void everyModuleOfAMergedJarIsFound() throws Exception {
        Path merged = temporary.resolve("merged.jar");
        try (FileSystem jar = FileSystems.newFileSystem(merged, Map.of("create", "true"));
                Stream<Path> files = Files.walk(Path.of(CLASSES))) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, jar.getPath(Path.of(CLASSES).relativize(file).toString()));
            }
            // Each jar had a file of this name, and merging kept one.
            Files.writeString(jar.getPath("META-INF/diorama/compiled.txt"), "dev.diorama.tools.cave.Cave\n");
        }
        game.scene("level", entity("boat", "", "'Lantern':{'fuel':'full'},'Hull':3"));
        Outcome checked = diorama("validate", ".", "--classpath", merged.toString());
        assertThat(checked.code()).isEqualTo(1);
        assertThat(checked.out()).containsMatch("(?s)wrong-type: Lantern.*wrong-type: Hull");
    }

    @Test
    void aMutationWaitsForAnotherProcessThatIsChangingTheScene() throws Exception {
        game.write("ops.txt", "[{'op':'addEntity','name':'second'}]");
        Process waiting = start(jar("mutate", LEVEL, "--ops", "-"));
        Process other = start(jar("mutate", LEVEL, "--ops", "ops.txt"));
        SceneLock.holding(game.root().resolve(LEVEL), () -> {
            String before = game.read(LEVEL);
            other.onExit().completeOnTimeout(other, 2, TimeUnit.SECONDS).join();
            return game.write(LEVEL, before.replace("lamp", "first"));
        });
        assertThat(finish(waiting, "[{'op':'addEntity','name':'third'}]").code())
                .isEqualTo(0);
        assertThat(other.waitFor()).isEqualTo(0);
        assertThat(CaveFolder.parse(game.read(LEVEL)).findValuesAsText("name"))
                .containsAtLeast("first", "second", "third");
    }

    @Test
    void aPackagedGameRunsFromInsideItsJar() throws Exception {
        game.prefab("torch", "'fuel':4," + game.texture("glow", "dim"));
        game.scene("base", instance("held", "torch"));
        game.sceneWith("level", basedOn("base"));
        Path resources = temporary.resolve("resources");
        assertThat(diorama("package", LEVEL, "--out", resources.resolve("game").toString())
                        .code())
                .isEqualTo(0);
        String shipped = temporary.resolve("game.jar").toString();
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", shipped, "-C", resources.toString(), "game");
        Files.move(game.root(), temporary.resolve("gone"));
        Files.createDirectory(game.root());

        Outcome played = finish(
                start(List.of("-cp", String.join(File.pathSeparator, JAR, CLASSES, shipped), CaveGame.class.getName())),
                "");

        assertThat(played.out().lines())
                .containsExactly("[base, level]", "4 dim")
                .inOrder();
        assertThat(played.err()).isEmpty();
    }

    @Test
    void aGameThatNeverClosesItsDevServerStillEndsAndLogsNothing() throws Exception {
        Outcome played =
                finish(start(List.of("-cp", JAR + File.pathSeparator + CLASSES, CaveGame.class.getName(), ".")), "");
        assertThat(played.out()).startsWith("127.0.0.1");
        assertThat(played.err()).isEmpty();
    }

    @Test
    void anMcpClientReadsAndEditsAWorldOfTheCommandsOwn() {
        try (McpSyncClient client = connect("mcp", game.root().resolve(LEVEL).toString(), "--classpath", CLASSES)) {
            assertThat(client.listTools().tools().stream().map(Tool::name))
                    .containsExactly("scene_state", "trait_schema", "validate_scene", "mutate_scene");
            assertEveryToolWorks(client);
        }
    }

    @Test
    void anMcpClientReachesAServerThatIsAlreadyRunning() throws Exception {
        Process server = start(jar("serve", LEVEL, "--port", "0", "--classpath", CLASSES));
        String banner = server.inputReader(UTF_8).readLine();
        int port = URI.create(banner.substring(banner.indexOf("http://"))).getPort();
        try (McpSyncClient client = connect("mcp", "--port", "" + port)) {
            assertEveryToolWorks(client);
            server.destroy();
            server.waitFor();
            assertThat(call(client, "trait_schema", Map.of(), true)
                            .path("error")
                            .asText())
                    .contains("No dev server");
        }
        assertThat(Files.readString(temporary.resolve("err0"))).isEmpty();
    }

    @Test
    void mcpAnswersWhatItWasAskedAndEndsWithItsInput() throws Exception {
        Outcome session = finish(start(jar("mcp", LEVEL, "--classpath", CLASSES)), """
                {'jsonrpc':'2.0','id':1,'method':'initialize','params':{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'sh','version':'1'}}}
                {'jsonrpc':'2.0','method':'notifications/initialized'}
                {'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'name':'mutate_scene','arguments':{'path':'scenes/level.scene.json','ops':[{'op':'addEntity','name':'é😀'}]}}}
                {'jsonrpc':'2.0','id':3,'method':'tools/call','params':{'name':'scene_state'}}
                not JSON
                {'jsonrpc':'2.0','id':4}
                [1]
                """);
        assertThat(session.code()).isEqualTo(0);
        assertThat(session.err()).isEmpty();
        List<JsonNode> replies = session.out().lines().map(CaveFolder::parse).toList();
        assertThat(replies.stream()
                        .map(reply -> reply.path("id").asInt() + ":"
                                + reply.at("/error/code").asInt()))
                .containsExactly("1:0", "2:0", "3:0", "0:-32700", "4:-32600", "0:-32600");
        JsonNode state = replies.stream()
                .filter(reply -> reply.path("id").asInt() == 3)
                .findFirst()
                .orElseThrow();
        assertThat(state.at("/result/content/0/text").asText()).contains("é😀");
    }

    private void assertEveryToolWorks(McpSyncClient client) {
        assertThat(call(client, "trait_schema", Map.of(), false).path("traits").has("Lantern"))
                .isTrue();
        Map<String, Object> op = Map.of(
                "op",
                "setTrait",
                "entity",
                Map.of("guid", "lamp"),
                "trait",
                "Lantern",
                "fields",
                Map.of("reach", 0.1234567890123));
        assertThat(call(client, "mutate_scene", Map.of("path", LEVEL, "ops", List.of(op)), false)
                        .path("changed")
                        .asInt())
                .isEqualTo(1);
        JsonNode state =
                call(client, "scene_state", Map.of("where", "Lantern.reach > 0", "precision", 0, "full", true), false);
        assertThat(state.at("/entities/0/traits/Lantern/reach").asDouble()).isEqualTo(0.1234567890123);
        assertThat(call(client, "validate_scene", Map.of("path", LEVEL), false).get("warnings"))
                .isEmpty();
        assertThat(call(client, "validate_scene", Map.of("path", "../a.json"), true)
                        .path("code")
                        .asText())
                .isEqualTo("outside-project");
        assertThat(call(client, "mutate_scene", Map.of("path", LEVEL, "ops", List.of(Map.of())), true)
                        .get("errors"))
                .hasSize(1);
    }

    private static McpSyncClient connect(String... arguments) {
        ServerParameters command = ServerParameters.builder(JAVA)
                .args(Stream.concat(Stream.of(QUICK_START), jar(arguments).stream())
                        .toList())
                .build();
        McpSyncClient client = McpClient.sync(
                        new StdioClientTransport(command, new JacksonMcpJsonMapper(new ObjectMapper())))
                .initializationTimeout(Duration.ofMinutes(1))
                .requestTimeout(Duration.ofMinutes(1))
                .build();
        client.initialize();
        return client;
    }

    private static JsonNode call(McpSyncClient client, String tool, Map<String, Object> arguments, boolean fails) {
        CallToolResult result = client.callTool(
                CallToolRequest.builder(tool).arguments(arguments).build());
        assertThat(result.isError()).isEqualTo(fails);
        return CaveFolder.parse(((TextContent) result.content().get(0)).text());
    }
}
