package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.row;
import static dev.diorama.testgame.GameFolder.text;

import dev.diorama.core.Transform;
import dev.diorama.core.Transient;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.Placement;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.Snapshot;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Pouch;
import dev.diorama.testgame.PouchRef;
import dev.diorama.trait.TraitStep;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a file held and play cannot change, or the world cannot hold. */
class KeptDataTest extends RunningGame {
    private static final String BAD =
            "'Pouch':{'best':'RUBY','coins':['GOLD','JADE'],'size':{'width':'wide','depth':'deep'},'lining':'silk'}";

    private String pouch() {
        return JsonTrees.text(GameFolder.saved(scenes).at("/entities/0/traits/Pouch"))
                .replace('"', '\'');
    }

    @Test
    void transientEntriesStayAsTheyWereAuthored() {
        game.prefab(
                "lamp",
                row(1, 0, "lamp", ""),
                row(2, 1, "glow", "'Transient':true,'Health':{}"),
                row(3, 2, "spark", ""));
        game.scene(
                "town",
                entity("camera", "'Transient':true,'Transform':{'x':1},'Aim':{'targetId':'lamp'}"),
                entity("lens", "camera", "'Health':{}"),
                instance("lamp", "lamp", "'overrides':{'2':{'Health':{'points':3}}}"));
        scenes.loadNow("town", REMEMBER);
        String authored = text(scenes);
        assertThat(authored).doesNotContain("removed");

        world.set(the("camera"), Transform.at(9, 9, 9));
        world.setActive(the("lens"), false);
        graph.setName(the("lens"), "cracked");
        world.set(graph.findByName("glow"), new Health(99));
        world.spawnChild(the("camera"), new Health(1));
        graph.duplicate(the("camera"));
        graph.setParent(the("camera"), world.spawn(new Transient()));
        assertThat(text(scenes)).isEqualTo(authored);

        scenes.snapshots().apply(scenes.snapshots().take());
        assertThat(world.get(the("camera"), Transform.class).x()).isEqualTo(9f);
        save();
        resume();
        assertThat(text(scenes)).isEqualTo(authored);
        assertThat(present()).hasSize(5);
    }

    @Test
    void oneThatFollowsThePlayerStaysInItsLevelsFile() {
        game.scene("home", entity("hero", "'Persistent':true"));
        game.scene("town", entity("camera", "'Transient':true"), entity("lens", "camera", ""), entity("smith", ""));
        scenes.loadNow("home");
        scenes.loadNow("town");
        String authored = text(scenes);
        graph.setParent(the("camera"), the("hero"));
        save();
        resume();

        assertThat(text(scenes)).isEqualTo(authored);
        assertThat(graph.parent(the("camera"))).isEqualTo(the("hero"));
    }

    @Test
    void aPrefabsTransientRowSurvivesASaveAndAnApplyOfAnInstanceMadeInCode() {
        game.prefab("lamp", row(1, 0, "lamp", ""), row(2, 1, "glow", "'Transient':true,'Health':{}"));
        game.prefab("spark", row(1, 0, "spark", "'Transient':true"), row(2, 1, "tail", ""));
        game.scene("town");
        scenes.loadNow("town");
        long lamp = scenes.await(scenes.prefabs().instantiate("lamp", Placement.asAuthored()));
        scenes.await(scenes.prefabs().instantiate("spark", Placement.asAuthored()));
        scenes.prefabs().save(lamp, "prefabs/lamp.prefab.json");
        world.set(graph.findByName("glow"), new Health(99));
        save();
        resume();

        assertThat(present()).hasSize(2);
        assertThat(world.get(graph.findByName("glow"), Health.class).points()).isEqualTo(10);
    }

    @Test
    void settingAFieldDropsItsKeptValueAndNoOther() {
        game.scene("town", entity("hero", BAD));
        scenes.loadNow("town");
        PouchRef ref = PouchRef.of(world, the("hero"));

        ref.best(Pouch.Coin.COPPER).sizeWidth(0).coins(ref.coins());
        assertThat(pouch())
                .isEqualTo(
                        "{'best':'COPPER','coins':['GOLD','JADE'],'size':{'width':0,'depth':'deep'},'lining':'silk'}");
        ref.coins(List.of(Pouch.Coin.GOLD, Pouch.Coin.COPPER, Pouch.Coin.GOLD));
        assertThat(pouch()).contains("['GOLD','JADE','COPPER','GOLD']");
        ref.coins(new ArrayList<>(ref.coins())).size(new Pouch.Size(0, 0));
        assertThat(pouch())
                .isEqualTo(
                        "{'best':'COPPER','coins':['GOLD','JADE','COPPER','GOLD'],'size':{'width':0,'depth':0},'lining':'silk'}");
    }

    @Test
    void settingOrRemovingTheWholeTraitDropsThemInCopiesToo() {
        game.prefab("bag", row(1, 0, "bag", BAD));
        game.scene("town", entity("hero", BAD));
        scenes.loadNow("town");
        long bag = scenes.await(scenes.prefabs().instantiate("bag", Placement.asAuthored()));
        Pouch plain = new Pouch(Pouch.Coin.COPPER, List.of(), new Pouch.Size(0, 0));

        world.remove(the("hero"), Pouch.class);
        world.add(the("hero"), Pouch.class);
        world.set(bag, plain);
        save();
        resume();

        assertThat(pouch()).isEqualTo("{'best':'COPPER','coins':[],'size':{'width':0,'depth':0}}");
        assertThat(text(scenes)).doesNotContainMatch("RUBY|wide");
        assertThat(GameFolder.saved(scenes)
                        .at("/entities/1/overrides/1/Pouch/best")
                        .asText())
                .isEqualTo("COPPER");
    }

    /** Each step adds a digit, so a value tells which steps have run on it. */
    private List<String> levelsAfterAnUpdate(String scene) {
        restart(
                new TraitStep("Magic", 1, fields -> fields.setString("level", fields.getString("level", "") + "1")),
                new TraitStep("Magic", 2, fields -> fields.setString("level", fields.getString("level", "") + "2")));
        scenes.loadNow(scene);
        return GameFolder.saved(scenes).findValuesAsText("level");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ",'traitVersions':{'Magic':2}"})
    void keptTraitsTakeTheirVersionsToAnotherScene(String townsVersions) {
        game.prefab("orb", row(1, 0, "orb", ""));
        game.sceneWith(
                "tower",
                ",'traitVersions':{'Magic':1}",
                entity("wand", "'Magic':{'level':'w1'}"),
                instance("orb", "orb", "'overrides':{'1':{'Magic':{'level':'o1'}}}"));
        game.scene("hut", entity("broom", "'Magic':{'level':'b'}"));
        game.sceneWith("town", townsVersions);
        scenes.loadNow("town");
        add("tower", REMEMBER);
        add("hut", REMEMBER);
        List.of("wand", "orb", "broom").forEach(guid -> scenes.moveToScene(the(guid), scenes.primary()));
        save();
        resume();
        scenes.save();

        assertThat(levelsAfterAnUpdate("town")).containsExactly("w12", "o12", "b12");
        assertThat(GameFolder.saved(scenes).findValues("traitVersions")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theyKeepThemWhereTheirOwnFileHasMovedOn(boolean carried) {
        game.sceneWith(
                "tower", ",'traitVersions':{'Magic':1}", entity("wand", "'Persistent':true,'Magic':{'level':'w1'}"));
        game.scene("town");
        scenes.loadNow("tower");
        Snapshot snapshot = scenes.snapshots().take();
        scenes.loadNow("town", carried ? LoadOptions.defaults() : LoadOptions.newGame());
        game.sceneWith(
                "tower", ",'traitVersions':{'Magic':2}", entity("wand", "'Persistent':true,'Magic':{'level':'new'}"));
        scenes.loadNow("tower");
        if (!carried) {
            scenes.snapshots().apply(snapshot);
        }
        scenes.save();

        assertThat(levelsAfterAnUpdate("tower")).containsExactly("w12");
    }

    @Test
    void aRowThatAnUnregisteredTraitNamesIsNeverTakenForAnEntryOfASave() {
        game.prefab("cart", row(1, 0, "cart", ""), row(2, 1, "wheel", "'Aim':{'targetId':1}"));
        game.scene("town", instance("cart", "cart", ""), entity("smith", ""), entity("anvil", ""));
        SceneManager without =
                SceneManager.builder(game.root).problems(problem -> {}).build();
        without.loadNow("town");
        without.graph().setParent(without.graph().findByName("wheel"), World.NONE);
        without.world().destroy(without.world().findByGuid("cart"));
        without.await(without.saveGames(game.root.resolve("saves")).save("slot"));

        assertThat(codes(resume())).containsExactly("dangling-reference");
        assertThat(world.isAlive(world.get(graph.findByName("wheel"), Aim.class).targetId()))
                .isFalse();
    }

    @Test
    void theyTakeThemIntoAPrefabAndOutOfItAgain() {
        game.sceneWith(
                "tower",
                ",'traitVersions':{'Magic':1}",
                entity("staff", ""),
                entity("gem", "staff", "'Magic':{'level':'g1'}"));
        game.scene("town");
        scenes.loadNow("tower");
        scenes.prefabs().save(the("staff"), "prefabs/staff.prefab.json");
        scenes.loadNow("town");
        long staff = scenes.await(scenes.prefabs().instantiate("staff", Placement.asAuthored()));
        graph.setParent(graph.findByName("gem"), World.NONE);
        world.destroy(staff);
        scenes.save();

        assertThat(GameFolder.saved(scenes).at("/traitVersions/Magic").asInt()).isEqualTo(1);
        assertThat(levelsAfterAnUpdate("town")).containsExactly("g12");
    }
}
