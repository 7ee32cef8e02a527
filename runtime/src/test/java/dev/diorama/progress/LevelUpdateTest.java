package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.guid;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.row;

import dev.diorama.core.Transform;
import dev.diorama.scene.LevelEdit;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.Scene;
import dev.diorama.scene.Snapshot;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Pouch;
import dev.diorama.testgame.Score;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.Stunned;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game is saved, its files are edited, and the save is loaded. */
class LevelUpdateTest extends RunningGame {
    private static final String HERO = entity("hero", "'Persistent':true,'Transform':{},'Speed':{'x':1}");

    private static List<String> edits(LoadResult result) {
        return result.edits().stream().map(LevelEdit::toString).toList();
    }

    private int points(String guid) {
        return world.get(the(guid), Health.class).points();
    }

    private long member(String root, int key) {
        return scenes.prefabs().member(the(root), key);
    }

    @Test
    void whatPlayLeftAloneFollowsTheFileAndTheRestStaysAsPlayed() {
        game.scene(
                "hall",
                entity("door", "'Speed':{'x':1,'y':1},'Stunned':true,'Health':{}"),
                entity("bag", "'Pouch':{'coins':['GOLD'],'size':{'width':1,'depth':1}}"),
                entity("coin", ""),
                entity("rubble", ""));
        scenes.loadNow("hall");
        world.set(the("door"), new Speed(5, 1));
        world.remove(the("door"), Health.class);
        world.set(the("bag"), new Pouch(Pouch.Coin.COPPER, List.of(), new Pouch.Size(7, 1)));
        world.destroy(the("coin"));
        save();
        game.scene(
                "hall",
                entity("key", "'Aim':{'targetId':'door'}"),
                entity("door", "'Speed':{'x':2,'y':2},'Score':{'total':3},'Health':{'points':1}"),
                entity("bag", "'Pouch':{'coins':['GOLD','GOLD'],'size':{'width':1,'depth':2}}"),
                entity("coin", "'Stunned':true"));

        LoadResult result = resume();

        assertThat(present()).containsExactly("key", "door", "bag");
        assertThat(world.get(the("door"), Speed.class)).isEqualTo(new Speed(5, 2));
        assertThat(world.has(the("door"), Health.class) || world.has(the("door"), Stunned.class))
                .isFalse();
        assertThat(world.get(the("bag"), Pouch.class))
                .isEqualTo(new Pouch(Pouch.Coin.COPPER, List.of(), new Pouch.Size(7, 2)));
        assertThat(aimOf("key")).isEqualTo(the("door"));
        assertThat(result.warnings()).isEmpty();
        assertThat(edits(result))
                .containsExactly(
                        "hall: added key",
                        "hall: removed rubble",
                        "hall: lost the edit to coin",
                        "hall: lost the edit to Speed.x of door",
                        "hall: changed Speed.y of door",
                        "hall: added Score of door",
                        "hall: removed Stunned of door",
                        "hall: lost the edit to Health of door",
                        "hall: lost the edit to Pouch.coins of bag",
                        "hall: changed Pouch.size.depth of bag");
        save();
        assertThat(resume().edits()).isEmpty();
    }

    @Test
    void hooksAreToldThatWhatAnUpdateAddedWasLoaded() {
        game.scene("hall", entity("old", "'Health':{}"));
        scenes.loadNow("hall");
        save();
        game.scene("hall", entity("old", "'Health':{},'Speed':{}"), entity("new", "'Health':{}"));
        restart();
        List<String> heard = new ArrayList<>();
        world.onAdd(Health.class, entity -> heard.add(world.guid(entity) + " Health " + world.hookCause()));
        world.onAdd(Speed.class, entity -> heard.add(world.guid(entity) + " Speed " + world.hookCause()));

        scenes.await(saves.load("slot"));

        assertThat(heard).containsExactly("old Health RESTORED", "old Speed LOADED", "new Health LOADED");
    }

    @Test
    void aDestroyedEntityStaysSoWhenOneUpdateRemovesItAndTheNextBringsItBack() {
        game.scene("hall", entity("coin", ""), entity("wall", ""));
        scenes.loadNow("hall");
        world.destroy(the("coin"));
        save();
        game.scene("hall", entity("wall", ""));
        resume();
        save();
        game.scene("hall", entity("coin", ""), entity("glow", "coin", ""), entity("wall", "'Aim':{'targetId':'coin'}"));

        LoadResult result = resume();

        assertThat(present()).containsExactly("wall");
        assertThat(aimOf("wall")).isEqualTo(World.NONE);
        assertThat(edits(result))
                .containsExactly(
                        "hall: lost the edit to coin", "hall: lost the edit to glow", "hall: added Aim of wall");
    }

    @Test
    void aReferenceWhoseTargetPlayDestroyedStillFollowsTheFile() {
        game.scene("hall", entity("lever", "'Aim':{'targetId':'a'}"), entity("a", ""), entity("b", ""));
        scenes.loadNow("hall");
        world.destroy(the("a"));
        save();
        game.scene("hall", entity("lever", "'Aim':{'targetId':'b'}"), entity("a", ""), entity("b", ""));
        resume();
        assertThat(aimOf("lever")).isEqualTo(the("b"));
    }

    @Test
    void whatPlayMadeKeepsItsWorldPoseWhenItsParentGoes() {
        game.prefab("cart", row(1, 0, "cart", "'Transform':{}"), row(2, 1, "wheel", "'Transform':{'y':1}"));
        game.scene("hall", entity("raft", "'Transform':{'x':10,'sx':2}"));
        scenes.loadNow("hall");
        long cart = scenes.await(scenes.prefabs().load("cart")).instantiate();
        world.setGuid(cart, "made");
        graph.setParentKeepingLocal(cart, the("raft"));
        world.set(cart, Transform.at(1, 0, 0));
        save();
        game.scene("hall");

        resume();

        assertThat(graph.parent(the("made"))).isEqualTo(World.NONE);
        assertThat(graph.worldPosition(member("made", 2), new Vector3f())).isEqualTo(new Vector3f(12, 1, 0));
    }

    @Test
    void aParentThatWouldMakeACycleWithPlaysIsLostWithItsPose() {
        game.scene("hall", entity("a", "'Transform':{'x':1}"), entity("b", "'Transform':{'x':2}"));
        scenes.loadNow("hall");
        graph.setParent(the("a"), the("b"));
        save();
        game.scene("hall", entity("a", "'Transform':{'x':1}"), entity("b", "a", "'Transform':{'x':1}"));

        assertThat(edits(resume())).containsExactly("hall: lost the edit to parent of b");

        assertThat(graph.parent(the("a"))).isEqualTo(the("b"));
        assertThat(graph.worldPosition(the("b"), new Vector3f()).x).isEqualTo(2);
    }

    @Test
    void instancesMergeMemberByMemberAndGoOnFollowingTheirPrefab() {
        String root = row(1, 0, "cart", "'Speed':{'x':1,'y':1}");
        game.prefab("cart", root, row(2, 1, "left", "'Health':{'points':1}"), row(3, 1, "right", "'Health':{}"));
        game.scene("hall", instance("cart", "cart", "'overrides':{'1':{'Speed':{'y':4}}}"));
        scenes.loadNow("hall");
        world.set(member("cart", 2), new Health(7));
        world.destroy(member("cart", 3));
        save();
        game.prefab("cart", root, row(2, 1, "left", "'Health':{'points':7}"), row(3, 1, "right", "'Health':{}"));
        game.scene(
                "hall",
                instance(
                        "cart",
                        "cart",
                        "'overrides':{'2':{'Health':{'points':2}}},"
                                + "'added':[{'parentLocalId':2,'guid':'flag','traits':{}}]"));
        resume();
        save();
        game.prefab(
                "cart",
                row(1, 0, "cart", "'Speed':{'x':8,'y':9}"),
                row(2, 1, "left", "'Health':{}"),
                row(3, 1, "right", ""));

        resume();

        assertThat(world.get(the("cart"), Speed.class)).isEqualTo(new Speed(8, 9));
        assertThat(world.get(member("cart", 2), Health.class).points()).isEqualTo(7);
        assertThat(member("cart", 3)).isEqualTo(World.NONE);
        assertThat(graph.parent(the("flag"))).isEqualTo(member("cart", 2));
    }

    @Test
    void basesCellsRememberedLevelsAndTheCarriedPlayerAllTakeUpEdits() {
        game.scene("base", entity("sun", "'Health':{'points':1}"));
        game.sceneOn(
                "town", "base", HERO, entity("well", "'Health':{'points':1}"), entity("sword", ""), entity("cat", ""));
        game.sceneOn("cave", "base");
        game.scene("cell", entity("tree", "'Health':{'points':1}"));
        scenes.loadNow("town", REMEMBER);
        graph.setParent(the("sword"), the("hero"));
        scenes.moveToScene(the("cat"), scenes.scene("base"));
        scenes.loadNow("cave");
        add("cell", REMEMBER);
        save();
        game.scene("base", entity("sun", "'Health':{'points':2}"));
        game.sceneOn(
                "town",
                "base",
                HERO.replace("'x':1", "'x':2"),
                entity("hat", "hero", ""),
                entity("well", "'Health':{'points':2}"),
                entity("cat", ""),
                entity("key", ""));
        game.scene("cell", entity("tree", "'Health':{'points':2}"));

        LoadResult loaded = resume();

        assertThat(edits(loaded))
                .containsExactly(
                        "base: changed Health.points of sun",
                        "cell: changed Health.points of tree",
                        "town: changed Speed.x of hero",
                        "town: added hat",
                        "town: lost the edit to sword");
        assertThat(present()).containsExactly("sun", "tree", "cat", "hero", "hat", "sword");
        save();
        resume();
        LoadResult back = scenes.loadNow("town");
        assertThat(edits(back)).containsExactly("town: changed Health.points of well", "town: added key");
        assertThat(present()).containsExactly("sun", "cat", "hero", "hat", "sword", "well", "key");
        assertThat(game.takeCodes()).isEmpty();
    }

    @Test
    void aFileThatIsReplacedWhileTheGameRunsIsTakenUpToo() {
        game.scene("hall", entity("a", "'Health':{'points':1}"), entity("b", "'Health':{'points':1}"));
        game.scene("yard");
        scenes.loadNow("hall", REMEMBER);
        game.scene("hall", entity("a", "'Health':{'points':2}"), entity("b", "'Health':{'points':2}"));
        world.set(the("a"), new Health(5));
        save();
        scenes.loadNow("yard");

        scenes.loadNow("hall");
        assertThat(List.of(points("a"), points("b"))).containsExactly(5, 2).inOrder();
        resume();
        assertThat(List.of(points("a"), points("b"))).containsExactly(5, 2).inOrder();
    }

    @Test
    void aNewBaseAndSubsceneJoinAndThoseThatAreNoLongerNamedLeaveAsAtADoor() {
        game.scene("old", HERO, entity("moon", ""));
        game.scene("new", entity("sun", ""));
        game.scene("attic", entity("box", ""));
        game.sceneOn("hall", "old", entity("wall", ""));
        scenes.loadNow("hall");
        scenes.scene("old").setRemembersChanges(true);
        world.destroy(the("moon"));
        save();
        game.sceneWith(
                "hall",
                ",'baseScene':'" + guid("new") + "','subscenes':[{'id':'a','path':'scenes/attic.scene.json'}]",
                entity("wall", ""));

        assertThat(resume().warnings()).isEmpty();

        assertThat(scenes.loadedScenes().stream().map(Scene::name))
                .containsExactly("new", "hall", "attic")
                .inOrder();
        assertThat(present()).containsExactly("sun", "wall", "box", "hero");
        scenes.loadNow("old");
        assertThat(present()).containsExactly("hero");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePlayerFaresAlikeAtHomeAndAway(boolean isAway) {
        game.scene("base");
        game.sceneOn("town", "base", HERO, entity("hat", "hero", ""), entity("cape", "hero", ""));
        game.sceneOn("cave", "base");
        scenes.loadNow("town", REMEMBER);
        world.set(the("hero"), new Speed(7, 0));
        if (isAway) {
            scenes.loadNow("cave");
        }
        save();
        game.sceneOn("town", "base", HERO, entity("cape", ""));
        resume();
        assertThat(present()).containsExactly("hero", "cape");
        assertThat(graph.parent(the("cape"))).isEqualTo(isAway ? the("hero") : World.NONE);

        save();
        game.scene("base", HERO);
        game.sceneOn("town", "base");
        assertThat(resume().warnings()).isEmpty();
        assertThat(world.get(the("hero"), Speed.class).x()).isEqualTo(7);
    }

    @Test
    void aPlayedSingletonIsNotHiddenByOneThatAnUpdateMovesOrAdds() {
        game.scene("base");
        game.sceneOn("hall", "base", entity("a", "'Score':{'total':1}"));
        scenes.loadNow("hall");
        world.set(the("a"), new Score(99, 0));
        save();
        game.sceneOn("hall", "base", entity("b", "'Score':{'total':1}"), entity("a", ""));
        game.scene("base", entity("c", "'Score':{'total':1}"));

        assertThat(resume().warnings()).isEmpty();

        assertThat(world.get(Score.class).total()).isEqualTo(99);
    }

    @Test
    void anInstanceWhosePrefabIsRetiredFollowsTheFileWithItsRootsChanges() throws IOException {
        game.prefab("orc", row(1, 0, "orc", "'Speed':{'x':1,'y':1}"));
        game.scene("hall", instance("a", "orc", ""), instance("b", "orc", ""));
        scenes.loadNow("hall");
        Stream.of("a", "b").forEach(guid -> world.set(the(guid), new Speed(4, 1)));
        save();
        Files.delete(game.root.resolve("prefabs/orc.prefab.json"));
        game.prefab("troll", row(1, 0, "troll", "'Speed':{'x':2,'y':2}"));
        game.scene("hall", instance("a", "troll", ""));

        assertThat(resume().warnings()).isEmpty();

        assertThat(present()).containsExactly("a");
        assertThat(world.get(the("a"), Speed.class)).isEqualTo(new Speed(4, 2));
    }

    @Test
    void whatAPrefabGainsIsListedAndItsHooksAreToldThatItWasLoaded() {
        game.prefab("post", row(1, 0, "post", ""), row(2, 1, "old", "'Health':{}"));
        game.scene("hall", instance("post", "post", ""));
        scenes.loadNow("hall");
        save();
        game.prefab(
                "post",
                row(1, 0, "post", "'Health':{}"),
                row(2, 1, "old", "'Health':{}"),
                row(3, 1, "new", "'Health':{}"));
        restart();
        List<String> heard = new ArrayList<>();
        world.onAdd(Health.class, entity -> heard.add(graph.name(entity) + " " + world.hookCause()));

        assertThat(scenes.await(saves.load("slot")).edits().stream().map(edit -> edit.name() + edit.part()))
                .containsExactly("postHealth", "new");

        assertThat(heard).containsExactly("post LOADED", "old RESTORED", "new LOADED");
    }

    @Test
    void aRememberedReferenceToARemovedEntityIsReportedOnReturn() {
        game.scene("hall", entity("a", ""), entity("b", ""));
        game.scene("yard");
        scenes.loadNow("hall", REMEMBER);
        world.set(the("a"), new Aim(the("b"), 0));
        scenes.loadNow("yard");
        game.scene("hall", entity("a", ""));
        assertThat(codes(scenes.loadNow("hall"))).containsExactly("dangling-reference");
    }

    @Test
    void aTransientEntryComesFromTheFileWhetherOrNotThatChanged() {
        game.scene("hall", entity("fog", "'Transient':true,'Health':{'points':1}"));
        scenes.loadNow("hall");
        world.destroy(the("fog"));
        save();
        assertThat(resume().edits()).isEmpty();
        world.set(the("fog"), new Health(9));
        save();
        game.scene("hall", entity("fog", "'Transient':true,'Health':{'points':2}"));
        resume();
        assertThat(points("fog")).isEqualTo(2);
    }

    @Test
    void aSceneWhoseFileIsBrokenOrGoneLoadsAsSavedAndTakesUpALaterOne() throws IOException {
        game.scene("hall", entity("a", "'Health':{'points':1}"));
        scenes.loadNow("hall");
        save();
        game.scene("hall", "<<<<<<< HEAD");
        assertThat(codes(resume())).containsExactly("update-skipped");
        save();
        Files.delete(game.root.resolve("scenes/hall.scene.json"));
        assertThat(codes(resume())).isEmpty();
        assertThat(points("a")).isEqualTo(1);
        save();
        game.scene("hall", entity("a", "'Health':{'points':2}"));
        resume();
        assertThat(points("a")).isEqualTo(2);
    }

    @Test
    void entriesWithoutGuidsAreNotMatched() {
        String rock = "{'traits':{'Health':{'points':1}}}";
        game.scene("hall", rock);
        scenes.loadNow("hall");
        Map<String, String> played = GameFolder.state(scenes);
        save();
        assertThat(codes(resume())).isEmpty();
        game.scene("hall", "{'traits':{'Speed':{}}}", rock);

        LoadResult result = resume();

        assertThat(codes(result)).containsExactly("entries-without-guids");
        assertThat(result.edits()).isEmpty();
        assertThat(GameFolder.state(scenes)).isEqualTo(played);
    }

    @Test
    void snapshotsAndScenesFromGivenBytesStayAsTheyWere() {
        game.scene("hall", entity("a", ""));
        scenes.loadNow("hall");
        Snapshot snapshot = scenes.snapshots().take();
        game.scene("hall", entity("b", ""));
        scenes.await(scenes.snapshots().load(snapshot));
        assertThat(present()).containsExactly("a");

        scenes.loadNow(
                "hall",
                LoadOptions.defaults().preloaded("{\"id\":\"" + guid("hall") + "\",\"version\":12,\"entities\":[]}"));
        save();
        resume();
        save();
        game.scene("hall", entity("c", ""));
        resume();
        assertThat(present()).isEmpty();
    }

    @Test
    void aLevelTooLargeToHoldIsReadAgainForItsFirstSave() {
        String padding = " ".repeat(9 << 20);
        game.scene("hall", padding + entity("a", "'Speed':{'x':1,'y':1}"));
        scenes.loadNow("hall");
        world.set(the("a"), new Speed(5, 1));
        save();
        game.scene("hall", entity("a", "'Speed':{'x':2,'y':2}"));
        resume();
        assertThat(world.get(the("a"), Speed.class)).isEqualTo(new Speed(5, 2));
    }
}
