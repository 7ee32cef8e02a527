package dev.diorama.tools.project;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.Trees.codes;
import static dev.diorama.testgame.Trees.refusal;
import static dev.diorama.tools.project.ProjectFolder.SCENE;
import static dev.diorama.tools.project.ProjectFolder.TEXTURE;
import static dev.diorama.tools.project.ProjectFolder.entity;

import dev.diorama.internal.format.Guids;
import dev.diorama.testgame.Trees;
import dev.diorama.tools.schema.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MutationTest {
    private ProjectFolder game;

    @BeforeEach
    void makeProject(@TempDir Path root) {
        game = new ProjectFolder(root, ProjectFolder.GAME);
    }

    private static String set(String guid, String trait, String fields) {
        return "{'op':'setTrait','entity':{'guid':'" + guid + "'},'trait':'" + trait + "','fields':" + fields + "}";
    }

    private static String remove(String guid, String trait) {
        return "{'op':'removeTrait','entity':{'guid':'" + guid + "'},'trait':'" + trait + "'}";
    }

    @Test
    void changingOneFieldChangesOneLineAndUntouchedValuesKeepTheirDigits() {
        game.scene("a", "'mine':1.0", entity("e", "", "'Zed':{'n':1.50},'Transform':{'y':687.8446766886324,'x':1}"));
        game.mutate(set("e", "Transform", "{'x':2}"));
        String before = game.read(SCENE);
        assertThat(game.at(""))
                .isEqualTo("{'id':'a','version':12,'resources':[],'entities':[{'name':'e','traits':{"
                        + "'EntityAttributes':{'parentId':'','guid':'e'},'Transform':{'x':2,'y':687.8446766886324},"
                        + "'Zed':{'n':1.50}}}],'mine':1.0}");
        game.mutate(set("e", "Transform", "{'x':0.30000001192}"));
        assertThat(game.read(SCENE)).isEqualTo(before.replace("\"x\": 2,", "\"x\": 0.3,"));
    }

    @Test
    void opsThatChangeNothingLeaveTheFileAlone() {
        game.scene("a", "", entity("e", "", "'Transform':{'x':1.0},'Frozen':true,'Lamp':{'tint':'#000010'}"));
        String before = game.read(SCENE);
        MutationResult result = game.mutate(
                set("e", "Transform", "{'x':1,'sx':1}"),
                set("e", "Frozen", "{}"),
                set("e", "Lamp", "{'tint':16}"),
                remove("e", "Follow"),
                "{'op':'setBaseScene','baseScene':null}");
        assertThat(result.errors()).isEmpty();
        assertThat(result.changed()).isEqualTo(0);
        assertThat(game.mutate(set("e", "Zed", "{}"), remove("e", "Zed")).changed())
                .isEqualTo(0);
        assertThat(game.read(SCENE)).isEqualTo(before);
    }

    @Test
    void opsThatALoadWouldUndoOrRefuseAreErrors() {
        game = new ProjectFolder(
                game.root(),
                ProjectFolder.schema("{'Health':{'fields':{}},'Armor':{'requires':['Health'],'fields':{}}}"));
        game.prefab("knight", ProjectFolder.row(1, 0, "'Health':{},'Armor':{}", ""));
        game.scene("a", "", entity("e", "", "'Health':{},'Armor':{}"), "{'prefab':'knight','guid':'k'}");
        MutationResult refused =
                game.mutate(remove("e", "Health"), remove("k", "Health"), "{'op':'setBaseScene','baseScene':'a'}");
        assertThat(codes(refused.errors())).containsExactly("invalid-op", "invalid-op", "base-cycle");
        assertThat(game.mutate(remove("k", "Armor"), remove("k", "Health")).changed())
                .isEqualTo(2);
    }

    @Test
    void noOpMakesAChildPersistent() {
        game.scene("a", "", entity("top", "", ""), entity("kid", "top", ""), entity("hero", "", "'Persistent':true"));
        MutationResult refused = game.mutate(
                set("kid", "Persistent", "{}"),
                set("hero", "EntityAttributes", "{'parentId':'top'}"),
                "{'op':'addEntity','parentId':'top','traits':{'Persistent':true}}");
        assertThat(codes(refused.errors())).containsExactly("invalid-op", "invalid-op", "invalid-op");
        assertThat(refused.changed()).isEqualTo(0);

        MutationResult asRoots = game.mutate(
                set("kid", "EntityAttributes", "{'parentId':''}"),
                set("kid", "Persistent", "{}"),
                "{'op':'addEntity','traits':{'Persistent':true}}");
        assertThat(asRoots.changed()).isEqualTo(3);
    }

    @Test
    void aBlankTraitAndTheLoadersOwnAreRefusedOnAPlainEntityToo() {
        game.scene("a", "", entity("e", "", ""));
        MutationResult refused = game.mutate(
                set("e", " ", "{}"),
                "{'op':'addEntity','traits':{' ':true}}",
                set("e", "PrefabInstance", "{}"),
                remove("e", "PrefabInstance"));
        assertThat(codes(refused.errors())).containsExactly("invalid-op", "invalid-op", "invalid-op", "invalid-op");
        assertThat(refused.changed()).isEqualTo(0);
    }

    @Test
    void aFailedOpIsSkippedWholeAndTheRestRun() {
        game.scene(
                "a", "", entity("e", "", "'Transform':{}"), entity("kid", "e", ""), "{'name':'two'}", "{'name':'two'}");
        MutationResult result = game.mutate(
                set("e", "Transform", "{'x':1,'y':'up'}"),
                set("e", "Transform", "{'x':1,'yy':1}"),
                set("nobody", "Frozen", "{}"),
                "{'op':'removeEntity','entity':{'name':'two'}}",
                remove("e", "Transform"),
                "{'op':'settrait'}",
                "{'op':'setTrait','entity':{'name':'e'},'trait':'Transform','feilds':{'x':1}}",
                set("e", "EntityAttributes", "{'parentId':'kid'}"),
                "{'op':'addEntity','traits':{'Lamp':{'mode':3}}}",
                "7",
                set("e", "Transform", "{'z':5}"));
        assertThat(codes(result.errors()))
                .containsExactly(
                        "wrong-type",
                        "unknown-field",
                        "entity-not-found",
                        "ambiguous-entity",
                        "invalid-op",
                        "invalid-op",
                        "invalid-op",
                        "parent-cycle",
                        "wrong-type",
                        "invalid-op")
                .inOrder();
        assertThat(result.errors().get(2).toString())
                .matches("ops.json:3:\\d+: entity-not-found: op\\[2] \\(setTrait\\): .*");
        assertThat(result.unresolved().stream().map(Trees::text)).containsExactly("{'guid':'nobody'}");
        assertThat(result.changed()).isEqualTo(1);
        assertThat(game.at("/entities/0/traits/Transform")).isEqualTo("{'z':5}");
        assertThat(game.tree(SCENE).get("entities")).hasSize(4);
    }

    @Test
    void aNewEntityGetsAMintedGuidEveryFieldAndNoId() {
        game.texture();
        game.scene("a", "", entity("e", "", ""));
        MutationResult result = game.mutate(
                "{'op':'addEntity','name':'Lamp','parentId':'e','traits':{'Transform':true,'Lamp':{'mode':'blink','icon':'"
                        + TEXTURE + "'}}}",
                "{'op':'addEntity','parentId':1}",
                "{'op':'addEntity','parentId':'nobody'}");
        assertThat(game.at("/entities/1"))
                .isEqualTo("{'name':'Lamp','traits':{'EntityAttributes':{'name':'Lamp','isActive':true,'sortOrder':0,"
                        + "'parentId':'e','layer':'','guid':'new-1','editorFolder':''},"
                        + "'Lamp':{'mode':'flicker','tint':0,'icon':'" + TEXTURE + "'},'Transform':true}}");
        assertThat(game.at("/entities/2/traits/EntityAttributes"))
                .containsMatch("'name':'Entity 2'.*'parentId':'new-1'");
        assertThat(game.at("/resources")).isEqualTo("[{'type':'texture','path':'" + TEXTURE + "'}]");
        assertThat(result.warnings().get(0).message()).startsWith("op[2] (addEntity): ");
        game.mutate(remove("new-1", "Lamp"));
        assertThat(game.at("/resources")).isEqualTo("[]");
    }

    @Test
    void removingAnEntityTakesItsSubtreeAndWarnsOfReferencesLeft() {
        game.cartPrefabs();
        game.scene(
                "a",
                "",
                entity("rider", Guids.hash("G|4.2"), ""),
                "{'prefab':'cart','guid':'G','traits':{'EntityAttributes':{'parentId':'top'}}}",
                entity("top", "", ""),
                entity("fan", "", "'Follow':{'targetId':'rider'}"));
        MutationResult result = game.mutate("{'op':'removeEntity','entity':{'name':'top'}}");
        assertThat(game.tree(SCENE).findValuesAsText("name")).containsExactly("fan");
        assertThat(result.warnings().get(0).message()).contains("Follow.targetId");
    }

    @Test
    void numericReferencesBecomeGuidsAndDerivedGuidsAreWritten() {
        game.write(SCENE, """
                {'version':9,'entities':[{'id':10,'name':'first','traits':{'EntityAttributes':{'parentId':0}}},
                {'id':11,'name':'second','traits':{'EntityAttributes':{'parentId':1}}},
                {'id':12,'name':'third','traits':{'Follow':{'targetId':11}}}]}""");
        game.mutate("{'op':'removeEntity','entity':{'id':10}}");
        String id = Guids.forScene(SCENE);
        String second = Guids.forEntry(id, 1, guid -> false);
        assertThat(game.at(""))
                .isEqualTo("{'id':'" + id + "','version':12,'resources':[],'entities':["
                        + "{'name':'second','traits':{'EntityAttributes':{'parentId':'1','guid':'" + second + "'}}},"
                        + "{'name':'third','traits':{'Follow':{'targetId':'" + second + "'}},'guid':'"
                        + Guids.forEntry(id, 2, guid -> false) + "'}]}");
    }

    @Test
    void aRewriteThatMightBreakAnUnknownReferenceIsRefused() {
        game.scene("a", "", "{'id':3,'name':'e'}", "{'id':4,'traits':{'Follow':{'targetId':3}}}");
        String before = game.read(SCENE);
        ProjectFolder bare = new ProjectFolder(game.root(), Schema.builtIn());
        assertThat(refusal(() -> bare.mutate("{'op':'addEntity'}")).toString())
                .matches("scenes/a.scene.json:3:\\d+: numeric-reference: Follow.targetId .*--schema.*");
        assertThat(game.read(SCENE)).isEqualTo(before);
        assertThat(game.mutate("{'op':'addEntity'}").changed()).isEqualTo(1);
    }

    @Test
    void formerNamesAreMergedIntoNotBeside() {
        game.scene("a", "", entity("e", "", "'Chase':{'pace':1}"));
        game.mutate(set("e", "Follow", "{'speed':2}"));
        assertThat(game.at("/entities/0/traits/Chase")).isEqualTo("{'speed':2}");
        assertThat(game.at("/entities/0/traits/Follow")).isEqualTo("absent");
    }

    @Test
    void editsToAnInstanceGoToItsDeltas() {
        game.cartPrefabs();
        game.scene(
                "a",
                "",
                "{'prefab':'cart','guid':'G','added':[{'parentLocalId':1,'guid':'flag','traits':{}}]}",
                entity("e", "", ""));
        MutationResult result = game.mutate(
                set(Guids.hash("G|2.3"), "Frozen", "{}"),
                set("G", "Transform", "{'x':0}"),
                set("G", "EntityAttributes", "{'name':'Mine','parentId':'e'}"),
                set(Guids.hash("G|4"), "Transform", "{'y':1}"),
                set("flag", "Frozen", "{}"),
                remove("G", "Frozen"),
                remove(Guids.hash("G|4.2"), "Frozen"));
        assertThat(result.errors()).isEmpty();
        assertThat(result.warnings()).isEmpty();
        assertThat(game.at("/entities/0"))
                .isEqualTo("{'traits':{'EntityAttributes':{'parentId':'e'}},'prefab':'cart',"
                        + "'overrides':{'1':{'EntityAttributes':{'name':'Mine'},'Transform':{'x':0}},'3':{'Frozen':true}},"
                        + "'added':[{'parentLocalId':1,'guid':'flag','traits':{'Frozen':true}}],'removedTraits':{'1':['Frozen']},"
                        + "'nestedOverrides':{'4':{'1':{'Transform':{'y':1}}}},"
                        + "'nestedStructure':{'4':{'removedTraits':{'2':['Frozen']}}},'guid':'G'}");
        game.mutate(
                set("G", "Frozen", "{}"),
                set(Guids.hash("G|4.2"), "Frozen", "{}"),
                remove(Guids.hash("G|2.3"), "Frozen"));
        assertThat(game.read(SCENE)).doesNotContainMatch("removedTraits|nestedStructure|\"3\"");
    }

    @Test
    void theBaseSceneIsSetAndCleared() {
        game.scene("a", "");
        assertThat(codes(game.mutate("{'op':'setBaseScene','baseScene':'b'}").warnings()))
                .containsExactly("dangling-base");
        assertThat(game.at("/baseScene")).isEqualTo("'b'");
        game.mutate("{'op':'setBaseScene','baseScene':''}");
        assertThat(game.at("/baseScene")).isEqualTo("absent");
    }

    @Test
    void concurrentMutationsAllLand() {
        game.scene("a", "");
        IntStream.range(0, 16).parallel().forEach(at -> game.mutate("{'op':'addEntity'}"));
        assertThat(game.tree(SCENE).get("entities")).hasSize(16);
    }

    @Test
    void migratingRewritesOnlyOldScenesAndOnlyOnce() {
        game.cartPrefabs();
        game.scene("new", "");
        game.write("scenes/notes.json", "[]");
        game.write(SCENE, "{'entities':[{'id':1,'traits':{'Renderable2D':{'size':2.0}}}],'version':6}");
        String old = game.read(SCENE);
        assertThat(game.project().migrate(List.of(""), false, Progress.NONE))
                .isEqualTo(new Report(List.of(SCENE), List.of()));
        assertThat(game.read(SCENE)).isEqualTo(old);
        assertThat(game.project()
                        .migrate(List.of("scenes"), true, Progress.NONE)
                        .files())
                .containsExactly(SCENE);
        assertThat(game.at("/entities/0/traits")).isEqualTo("{'Renderable2D':{'width':2.0,'height':2.0}}");
        assertThat(game.project().migrate(List.of(""), true, Progress.NONE).files())
                .isEmpty();
        assertThat(codes(game.project()
                        .migrate(List.of("prefabs/cart.prefab.json", "scenes/notes.json"), true, Progress.NONE)
                        .problems()))
                .containsExactly("not-a-scene", "not-a-scene");
    }
}
