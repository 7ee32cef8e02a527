package dev.diorama.tools.editor;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.tools.editor.isle.IsleFolder;
import dev.diorama.tools.editor.isle.SailingGame;
import dev.diorama.tools.editor.recovery.RecoveryOffer;
import dev.diorama.tools.live.FindingJson;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page's routes on a running game's dev server, over loopback. */
class EditorPageTest {
    private static final String RENAME = "{'path':'" + HARBOUR + "','ops':[{'op':'setTrait','entity':{'guid':'buoy'},"
            + "'trait':'EntityAttributes','fields':{'name':'Bell'}}]}";

    private final HttpClient client = HttpClient.newHttpClient();
    private IsleFolder folder;
    private SailingGame game;

    @BeforeEach
    void start(@TempDir Path root) {
        folder = new IsleFolder(root).resaved();
        game = new SailingGame(folder);
    }

    @AfterEach
    void stop() {
        game.close();
    }

    /** A GET for the empty body. */
    private HttpResponse<String> send(String path, String body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(game.uri.resolve(path));
        if (!body.isEmpty()) {
            request.POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
        }
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private JsonNode editor(String route, String body) throws IOException, InterruptedException {
        return JsonTrees.parse(route, send("/api/editor/" + route, body).body());
    }

    /** An action in the first tab. */
    private JsonNode act(String action, String more) throws IOException, InterruptedException {
        return editor(
                "do", "{'action':'" + action + "','tab':" + editor("status", "").at("/tabs/0/id") + more + "}");
    }

    private List<String> names(String request) throws IOException, InterruptedException {
        JsonNode outline = editor("outline", request);
        assertThat(outline.path("error").asText()).isEmpty();
        return outline.path("rows").findValuesAsText("name");
    }

    @Test
    void thePageIsAtTheRootAndTheProjectIsUntouchedUntilItIsUsed() throws Exception {
        assertThat(send("/", "").body()).contains("editor/main.js");
        assertThat(send("/editor/main.js", "")
                        .headers()
                        .firstValue("Content-Type")
                        .orElseThrow())
                .contains("javascript");
        assertThat(Files.exists(folder.root.resolve(".diorama"))).isFalse();
    }

    @Test
    void theOutlineIsAWindowWithBasesCollapsed() throws Exception {
        assertThat(names("{'count':4}"))
                .containsExactly("sea", "harbour", "Pier", "Lighthouse")
                .inOrder();
        assertThat(names("{'count':2,'offset':2,'open':['pier']}"))
                .containsExactly("Pier", "Crane")
                .inOrder();
        assertThat(names("{'count':1,'reveal':'guard'}")).containsExactly("Guard boat");
        assertThat(names("{'count':9,'search':'HOO'}")).containsExactly("sea", "harbour", "Hook", "market");
    }

    @Test
    void aMutationIsRefusedWhileItWouldBeDiscardedAndOtherwiseReachesTheEditor() throws Exception {
        editor("do", "{'action':'stop'}");
        act("delete", ",'guids':['pier']");
        assertThat(send("/api/scene-mutate", RENAME).statusCode()).isEqualTo(409);
        act("undo", "");
        editor("do", "{'action':'play'}");
        assertThat(send("/api/scene-mutate", RENAME).statusCode()).isEqualTo(409);
        editor("do", "{'action':'stop'}");

        assertThat(send("/api/scene-mutate", RENAME).statusCode()).isEqualTo(200);

        while (!names("{'count':99}").contains("Bell")) {
            Thread.sleep(10);
        }
        assertThat(editor("status", "").at("/tabs/0/dirty").asBoolean()).isFalse();
    }

    @Test
    void repliesHaveExactlyTheKeysThatThePageReads() throws Exception {
        editor("do", "{'action':'stop'}");
        act("delete", ",'guids':['pier']");
        JsonNode status = editor("status", "");
        assertThat(keys(status))
                .containsExactly(
                        "revision", "mode", "headless", "undo", "redo", "tabs", "scenes", "notices", "recovery");
        assertThat(status.path("mode").asText()).isEqualTo("stopped");
        assertThat(status.path("redo").isNull()).isTrue();
        assertThat(keys(status.at("/tabs/0")))
                .containsExactly("id", "path", "name", "prefab", "live", "untitled", "dirty");
        JsonNode level = status.at("/scenes/1");
        assertThat(keys(level)).containsExactly("path", "name", "role", "host", "base", "dirty", "locked", "subscenes");
        assertThat(level.path("role").asText()).isEqualTo("primary");
        assertThat(keys(level.at("/subscenes/0"))).containsExactly("id", "path", "loaded", "locked");
        assertThat(keys(editor("assets", "").path(0))).containsExactly("guid", "path", "type");
        assertThat(keys(act("scanMove", ",'guids':['guard'],'scene':''")))
                .containsExactly("gaining", "losing", "clashing", "unreadable");
        JsonNode saved = act("saveAll", "").at("/files/0");
        assertThat(keys(saved)).containsExactly("path", "outcome", "message");
        assertThat(saved.path("outcome").asText()).isEqualTo("saved");
    }

    @Test
    void anOffersTimeIsInMillisecondsAndANoticeIsAFlatFinding() {
        JsonNode offer = StatusJson.tree(new RecoveryOffer("t", 1, List.of("a"), Instant.ofEpochMilli(7)));
        assertThat(JsonTrees.text(offer).replace('"', '\''))
                .isEqualTo("{'run':'t','generation':1,'scenes':['a'],'written':7}");
        Problem notice = Problem.warning("changed-on-disk", Place.of("a"), "It has changed.");
        assertThat(JsonTrees.text(StatusJson.tree(notice))).isEqualTo(JsonTrees.text(FindingJson.toJson(notice)));
    }

    private static List<String> keys(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey).toList();
    }

    @Test
    void aRequestGoesToTheTabThatItNamesWhicheverIsLive() throws Exception {
        act("delete", ",'guids':['buoy']");
        act("open", ",'scene':'reef'");

        act("saveAs", ",'scene':'copy'");

        assertThat(folder.guidsIn("scenes/copy.scene.json")).containsAtLeast("pier", "trader");
        assertThat(folder.guidsIn("scenes/copy.scene.json")).doesNotContain("buoy");
        assertThat(editor("status", "").path("tabs").findValuesAsText("name")).containsExactly("copy", "reef");
        while (!names("{'count':9}").contains("Coral")) {
            Thread.sleep(10);
        }
        assertThat(editor("do", "{'action':'undo'}").path("error").asText()).contains("must name its \"tab\"");
    }

    @Test
    void aSelectionHasWhatItsEntitiesShareAndAnEntityItsReferrers() throws Exception {
        JsonNode details = editor("details", "{'guids':['trader','guard']}");
        assertThat(keys(details.path("traits"))).containsExactly("EntityAttributes", "Hull", "Transform");
        assertThat(keys(details.at("/mixed/Transform"))).containsExactly("x", "z");
        assertThat(editor("outline", "{'between':['guard','lighthouse']}")
                        .path("between")
                        .toString())
                .isEqualTo("[\"guard\",\"trader\",\"lighthouse\"]");
        assertThat(editor("referrers?guid=trader", "").at("/items/0").toString())
                .isEqualTo("{\"guid\":\"guard\",\"name\":\"Guard boat\",\"fields\":\"Escort.wardId\"}");
        assertThat(editor("referrers?guid=tern", "").path("total").asInt()).isEqualTo(0);
    }

    @Test
    void badRequestsGetTheirCause() throws Exception {
        assertThat(send("/api/editor/do", "{'action':'fly'}").statusCode()).isEqualTo(400);
        assertThat(send("/api/editor/do", "{'action':'open','scene':'../x.scene.json'}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(act("setJson", ",'guids':['lighthouse'],'trait':'Beam','json':'{'")
                        .path("code")
                        .asText())
                .isEqualTo("truncated-file");
        assertThat(editor("details", "{'guids':['nobody']}").has("guid")).isFalse();
    }
}
