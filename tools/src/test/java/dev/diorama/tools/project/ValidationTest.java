package dev.diorama.tools.project;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.tools.project.ProjectFolder.SCENE;
import static dev.diorama.tools.project.ProjectFolder.TEXTURE;
import static dev.diorama.tools.project.ProjectFolder.entity;
import static dev.diorama.tools.project.ProjectFolder.row;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.format.SubsceneGraph;
import dev.diorama.testgame.Trees;
import dev.diorama.tools.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidationTest {
    @TempDir
    Path temporary;

    private ProjectFolder game;

    @BeforeEach
    void makeProject() {
        game = new ProjectFolder(temporary.resolve("my game"), ProjectFolder.GAME);
    }

    @Test
    void theRealScenesHaveNoErrorsWithoutTheirGamesSchema() {
        for (String root : List.of("modoki/scenes", "modoki-v9", "modoki-v9/scenes", "estella", "transforms")) {
            Report report = new Project(AssetSource.folder(Trees.samples().resolve(root)), Schema.builtIn())
                    .validate(List.of(""), Progress.NONE);
            assertWithMessage(root).that(report.problems()).isEmpty();
            assertWithMessage(root).that(report.files().size()).isAtLeast(root.equals("transforms") ? 1 : 3);
        }
    }

    @Test
    void typosAreWarningsThatNameTheNearestAndWrongTypesAreErrors() {
        game.scene(
                "a",
                "'basescene':'b'",
                entity("e1", "", "'Folow':{},'Transform':{'sxx':1}"),
                entity("e2", "", "'Transform':{'x':'1','y':'NaN'},'Lamp':{'mode':'flickr','tint':'#ff8800'}"),
                entity("e3", "", "'Path':{'stops':[{'wait':300}]},'Frozen':false"),
                entity("e4", "", "'Chase':{'pace':2},'Lamp':{'mode':'blink','heat':1}"),
                entity("e5", "", "'Follow':{'pace':2}"));
        assertThat(game.findings())
                .containsExactly(
                        "a:1 (unknown-key)",
                        "a:2 (unknown-trait)",
                        "a:2 (unknown-field)",
                        "a:3 wrong-type",
                        "a:3 (out-of-range)",
                        "a:3 wrong-type",
                        "a:4 wrong-type",
                        "a:4 wrong-type",
                        "a:5 (missing-required-trait)",
                        "a:5 (unknown-field)")
                .inOrder();
        assertThat(game.problems().toString())
                .containsMatch("\"baseScene\"\\?.*\"Follow\"\\?.*\"sx\"\\?.*\"flicker\"\\?.*Path.stops\\[0].wait");
    }

    @Test
    void withoutTheGamesSchemaOnlyNearMissesAreUnknown() {
        ProjectFolder bare = new ProjectFolder(game.root(), Schema.builtIn());
        bare.scene(
                "a", "", entity("e1", "", "'Camera':{}"), entity("e2", "", "'Trasnform':{},'Time':{'timeScale':[]}"));
        assertThat(bare.findings()).containsExactly("a:3 (unknown-trait)", "a:3 wrong-type");
    }

    @Test
    void brokenStructureIsAnError() {
        game.scene(
                "a",
                "",
                entity("self", "self", ""),
                entity("orphan", "nobody", "'Time':{}"),
                entity("orphan", "", "'Time':{}"),
                entity("seeker", "", "'Follow':{'targetId':'nobody'},'Path':{'stops':[{'at':99}]}"),
                entity("picky", "", "'Follow':{'targetId':'seeker'}"),
                entity("button", "", "'UIAction':{'bindings':[{'kind':'call','action':'go','target':'gone'}]}"),
                "{'id':7,'name':'x'}",
                "{'id':7,'traits':{'EntityAttributes':{'parentId':70}}}");
        assertThat(game.findings())
                .containsExactly(
                        "a:2 parent-cycle",
                        "a:3 dangling-parent",
                        "a:4 duplicate-guid",
                        "a:4 duplicate-singleton",
                        "a:5 dangling-reference",
                        "a:5 dangling-reference",
                        "a:6 wrong-target",
                        "a:7 (unknown-trait)",
                        "a:7 dangling-reference",
                        "a:9 duplicate-entity-id",
                        "a:9 dangling-parent");
    }

    @Test
    void aFileThatALoadRefusesIsStillCheckedAgainstTheSchema() {
        String typo = entity("e", "", "'Transform':{'sxx':1}");
        game.scene("a", "", "{'name':'x','name':'y'}", typo);
        game.scene("b", "", "3", typo);
        game.scene("c", "", entity("f", "", "'Follow':{'pace':2,'speed':3}"), typo);
        assertThat(game.findings())
                .containsExactly(
                        "a:2 repeated-key",
                        "a:3 (unknown-field)",
                        "b:2 bad-structure",
                        "b:3 (unknown-field)",
                        "c:2 repeated-key",
                        "c:3 (unknown-field)");
    }

    @Test
    void aFindingOfTheLoaderPointsAtTheKeyThatIsAtFault() {
        game.scene("a", "", """
                {'name':'nobody','traits':{
                  'EntityAttributes':{'guid':'e',
                    'parentId':'gone'},
                  'Follow':{
                    'targetId':'nobody'}}}""");
        assertThat(game.findings()).containsExactly("a:4 dangling-parent", "a:6 dangling-reference");
    }

    @Test
    void assetReferencesMustBeGuidsOfFilesThatExistOrUrls() throws IOException {
        game.texture();
        List<String> icons = List.of(
                TEXTURE, "https://example.com/a.png", "/art/lamp.png", "art/lamp.png", TEXTURE.replace('1', '2'));
        game.scene(
                "a",
                "",
                icons.stream()
                        .map(icon -> entity("e" + icon, "", "'Transform':{},'Lamp':{'icon':'" + icon + "'}"))
                        .toArray(String[]::new));
        assertThat(game.findings())
                .containsExactly("a:4 invalid-asset-reference", "a:5 invalid-asset-reference", "a:6 unresolved-asset");
        assertThat(game.problems().get(1).message()).contains(TEXTURE);
        Files.delete(game.root().resolve("art/lamp.png"));
        assertThat(game.findings()).contains("a:2 unresolved-asset");
    }

    @Test
    void deltasAndReferencesAreCheckedAgainstThePrefabsMembers() {
        game.cartPrefabs();
        game.scene(
                "a",
                "",
                "{'prefab':'cart','guid':'G','overrides':{'2':{'Frozen':{}}},'nestedOverrides':{'4':{'+bell':{}}},'removed':[3]}",
                entity("rider", Guids.hash("G|4.2"), "'Path':{'stops':[{'at':'" + Guids.hash("G|2") + "'}]}"),
                entity("late", "", "'Path':{'stops':[{'at':'" + Guids.hash("G|2.3") + "'}]}"),
                "{'prefab':'cart','overrides':{'9':{},'1':{'Transform':{'x':true}}}}",
                "{'prefab':'cart','nestedStructure':{'2':{'removed':[1]}},'moved':{'4.7':''}}",
                "{'prefab':'boat'}");
        assertThat(game.findings(SCENE))
                .containsExactly(
                        "a:4 dangling-reference",
                        "a:5 stale-override",
                        "a:5 wrong-type",
                        "a:6 stale-override",
                        "a:6 stale-override",
                        "a:7 missing-prefab");
    }

    @Test
    void aSceneBringsTheFindingsOfItsPrefabs() {
        game.prefab(
                "p",
                row(1, 0, "'Follow':{'targetId':8}", ""),
                row(4, 1, "'Follow':{'targetId':'4.2'}", ""),
                row(2, 5, "", ""),
                row(3, 3, "", ""));
        game.prefab("hen", row(1, 0, "", ""), row(2, 1, "", "'prefab':'egg'"));
        game.prefab("egg", row(1, 0, "", ""), row(2, 1, "", "'prefab':'hen'"));
        game.scene("a", "", "{'prefab':'p'}", "{'prefab':'hen'}");
        assertThat(game.findings(SCENE))
                .containsExactly(
                        "p:2 dangling-reference",
                        "p:3 dangling-reference",
                        "p:4 dangling-parent",
                        "p:5 parent-cycle",
                        "a:2 dangling-reference",
                        "a:2 dangling-reference",
                        "hen:3 prefab-cycle",
                        "egg:3 prefab-cycle");
        game.prefab("p", row(1, 0, "", ""), row(1, 0, "", ""));
        assertThat(game.findings(SCENE)).contains("p:3 bad-structure");
    }

    @Test
    void prefabsPastALimitAreRefusedWithoutBeingExpanded() {
        game.prefab("p0", row(1, 0, "", ""));
        for (int depth = 1; depth <= 64; depth++) {
            String nested = "'prefab':'p" + (depth - 1) + "'";
            game.prefab("p" + depth, row(1, 0, "", ""), row(2, 1, "", nested), row(3, 1, "", nested));
        }
        game.scene("a", "", "{'prefab':'p63'}");
        assertThat(game.problems(SCENE).toString()).containsMatch("a.scene.json:2:.*16000000 entities");
        game.scene("a", "", "{'prefab':'p64'}");
        assertThat(game.problems(SCENE).toString()).contains("more than 64 deep");
    }

    @Test
    void baseChainsAreFollowed() {
        game.scene("base", "", entity("camera", "", "'Transform':{},'Time':{}"), entity("twin", "", ""));
        game.scene(
                "a",
                "'baseScene':'base'",
                entity("e", "camera", "'Follow':{'targetId':'camera'}"),
                entity("twin", "", ""),
                entity("clock", "", "'Time':{}"));
        game.scene("lost", "'baseScene':'nowhere'");
        game.scene("ping", "'baseScene':'pong'");
        game.scene("pong", "'baseScene':'ping'");
        game.scene("cell", "", entity("guard", "", "'Follow':{'targetId':'camera'}"));
        assertThat(game.findings())
                .containsExactly(
                        "a:2 cross-scene-parent",
                        "a:3 duplicate-guid",
                        "a:4 duplicate-singleton",
                        "lost:1 dangling-base",
                        "ping:1 base-cycle",
                        "pong:1 base-cycle");
        IntStream.rangeClosed(1, 51)
                .forEach(at -> game.scene("s" + at, at == 1 ? "" : "'baseScene':'s" + (at - 1) + "'"));
        assertThat(game.findings("scenes/s51.scene.json")).containsExactly("s2:1 base-depth");
    }

    @Test
    void aSharedBaseIsCheckedWithEachLevelInAnyOrder() {
        game.scene("base", "", entity("camera", "", "'Follow':{'targetId':'hero'}"));
        game.scene("good", "'baseScene':'base'", entity("hero", "", "'Transform':{}"));
        game.scene("bad", "'baseScene':'base'", entity("hero", "", ""));
        assertThat(game.findings("scenes/good.scene.json", "scenes/bad.scene.json"))
                .containsExactly("base:2 wrong-target");
    }

    @Test
    void badSubscenesAreErrorsAndNothingOutsideIsOpened() throws IOException {
        game.scene("room", "'subscenes':[{'id':'up','path':'scenes/a.scene.json'}]");
        game.write("../secret.json", "not even JSON");
        Files.createSymbolicLink(game.root().resolve("link.json"), temporary.resolve("secret.json"));
        game.scene("a", """
                'subscenes':[
                {'id':'room','path':'scenes/room.scene.json'},
                {'id':'room','path':'x'},
                {'id':'','path':'x'},
                {'id':'1','path':'../secret.json'},
                {'id':'2','path':'%s'},
                {'id':'3','path':'link.json'},
                {'id':'4','path':'scenes/none.json','loaded':false},
                {'id':'5','path':'./scenes/room.scene.json'}]""".formatted(temporary.resolve("secret.json")));
        assertThat(game.findings(SCENE))
                .containsAtLeast(
                        "a:3 subscene-id",
                        "a:4 subscene-id",
                        "a:5 subscene-path",
                        "a:6 subscene-path",
                        "a:7 subscene-path",
                        "a:8 missing-subscene",
                        "a:9 duplicate-scene-id",
                        "room:1 subscene-cycle");
        assertThat(game.findings(SCENE).toString()).doesNotContain("invalid-json");
    }

    @Test
    void locksPassDownAndUnloadedSubscenesStayClosed() {
        List<String> opened = new ArrayList<>();
        List<SubsceneGraph.Member> members = SubsceneGraph.walk(
                "a",
                new SubsceneGraph.Header(
                        "a",
                        Trees.json(
                                "[{'id':'1','path':'b','locked':true},{'id':'2','path':'c','loaded':false},{'id':'3','path':'e'}]")),
                false,
                path -> {
                    opened.add(path);
                    return new SubsceneGraph.Header(
                            path, path.equals("b") ? Trees.json("[{'id':'1','path':'d'}]") : null);
                },
                problem -> opened.add(problem.code()));
        assertThat(members.stream().map(member -> member.ownerPath() + member.sceneId() + member.locked()))
                .containsExactly("abtrue", "bdtrue", "aefalse")
                .inOrder();
        assertThat(opened).containsExactly("b", "d", "e");
    }

    @Test
    void sharedIdsNameBothFiles() {
        game.texture();
        game.write("art/copy.png", "pixels");
        game.write("art/copy.png.meta.json", game.read("art/lamp.png.meta.json"));
        game.scene("a", "");
        game.write("scenes/b.json", game.read(SCENE));
        assertThat(game.findings()).containsExactly("lamp:1 duplicate-id", "b:1 duplicate-id");
        assertThat(game.problems(SCENE).get(0).message()).contains("scenes/a.scene.json and scenes/b.json");
    }

    @Test
    void aFolderRunSkipsOtherJsonButANamedFileMustBeAScene() {
        game.write("scenes/notes.json", "{'todo':1}");
        game.write("ui/skin.json", "{lenient: yes}");
        game.write("scenes/cut.json", "{'entities':[");
        game.write("levels/one.json", "{'entities':[{'traits':{}}]}");
        assertThat(game.findings()).containsExactly("cut:1 truncated-file", "one:1 (missing-version)");
        assertThat(game.findings("scenes/notes.json", "scenes/none.json", "../up.json"))
                .containsExactly("notes:1 not-a-scene", "none:0 missing-file", "up:0 outside-project");
    }

    @Test
    void aVeryDeepHierarchyNeedsNoRecursion() {
        game.scene(
                "a",
                "",
                IntStream.range(0, 30_000)
                        .mapToObj(at -> entity("e" + at, at == 0 ? "" : "e" + (at - 1), ""))
                        .toArray(String[]::new));
        assertThat(game.findings()).isEmpty();
        assertThat(game.mutate("{'op':'removeEntity','entity':{'guid':'e1'}}")
                        .scene()
                        .get("entities"))
                .hasSize(1);
    }
}
