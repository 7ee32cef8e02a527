package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.guid;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.json;
import static dev.diorama.testgame.GameFolder.nestedRow;
import static dev.diorama.testgame.GameFolder.row;
import static dev.diorama.testgame.GameFolder.saved;
import static dev.diorama.testgame.GameFolder.state;
import static dev.diorama.testgame.GameFolder.text;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.core.EntityAttributes;
import dev.diorama.core.PrefabInstance;
import dev.diorama.core.Transform;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Chase;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Route;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.SpeedRef;
import dev.diorama.testgame.Stunned;
import dev.diorama.world.Filter;
import dev.diorama.world.Query;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrefabTest {
    private static final String G = "11111111-2222-4333-8444-555555555555";

    private GameFolder game;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.prefab(
                "wheel",
                row(1, 0, "wheel", "'Transform':{},'Speed':{'x':1,'y':1}"),
                row(2, 1, "cap", "'Aim':{'targetId':1},'Health':{}"));
        game.prefab(
                "cart",
                row(
                        1,
                        0,
                        "cart",
                        "'Transform':{'sx':2},'Health':{'points':5},'Route':{'stops':[{'placeId':3},{'placeId':'4.2'}]}"),
                row(2, 1, "seat", "'Stunned':true,'Shiny':{'a':1,'b':2}"),
                row(3, 2, "cushion", ""),
                nestedRow(
                        4,
                        1,
                        "wheel",
                        "'overrides':{'1':{'Speed':{'x':2,'y':2}}},'added':[{'parentLocalId':2,'guid':'nut','name':'nut','traits':{'Aim':{'targetId':2}}}]"));
    }

    private SceneManager place(String deltas) {
        game.scene("level", instance(G, "cart", deltas));
        return game.load("level");
    }

    @Test
    void aLocalIdWithAPointMeansTheSameMember() {
        String deltas = "'removed':[3%1$s],'added':[{'parentLocalId':2%1$s,'guid':'flag','traits':{}}]";
        SceneManager plain = place(deltas.formatted(""));
        List<String> findings = game.takeCodes();

        assertThat(GameFolder.state(place(deltas.formatted(".0")))).isEqualTo(GameFolder.state(plain));
        assertThat(game.takeCodes()).isEqualTo(findings);
    }

    private static JsonNode entry(SceneManager scenes) {
        return saved(scenes).at("/entities/0");
    }

    @Test
    void membersGetTheFormatsGuidsAndReferencesBindWithinEachInstance() {
        game.scene("level", instance(G, "cart", ""), instance("other", "cart", ""));
        SceneManager scenes = game.load("level");
        World world = scenes.world();
        long root = world.findByGuid(G);

        assertThat(world.guid(scenes.prefabs().member(root, 2))).isEqualTo("2baf604a-b189-282b-a25d-48b05b75dde9");
        assertThat(world.guid(scenes.prefabs().member(root, 3))).isEqualTo("0aa61c8d-495d-e084-e119-c7ab259719c2");
        assertThat(world.guid(scenes.prefabs().member(root, 4, 2))).isEqualTo("64482f50-d05a-ff21-e578-48e2f8e4c1d3");
        for (long cart : new long[] {root, world.findByGuid("other")}) {
            long wheel = scenes.prefabs().member(cart, 4);
            long cap = scenes.prefabs().member(wheel, 2);
            assertThat(world.get(cart, Route.class).stops().get(1).placeId()).isEqualTo(cap);
            assertThat(world.get(cap, Aim.class).targetId()).isEqualTo(wheel);
            assertThat(world.get(scenes.graph().findByPath(cap, "nut"), Aim.class)
                            .targetId())
                    .isEqualTo(scenes.prefabs().member(cart, 2));
            assertThat(world.get(wheel, PrefabInstance.class))
                    .isEqualTo(new PrefabInstance(guid("wheel"), 1, wheel, 4));
            assertThat(scenes.prefabs().rootOf(cap)).isEqualTo(cart);
        }
        assertThat(entry(scenes))
                .isEqualTo(json(
                        "{'name':'cart','traits':{'PrefabInstance':{'source':'%s','localId':1,'rootInstanceId':'%s'}},'prefab':'%1$s','guid':'%2$s'}"
                                .formatted(guid("cart"), G)));
    }

    @Test
    void everyDeltaAppliesWithTheOutermostWinningAndIsWrittenBack() {
        String deltas =
                "'overrides':{'1':{'EntityAttributes':{'isActive':false},'Health':{'points':5}},'2':{'Shiny':{'b':3}}},"
                        + "'removed':[3],'removedTraits':{'2':['Stunned']},'nestedOverrides':{'4':{'1':{'Speed':{'y':3}}}},"
                        + "'nestedStructure':{'4':{'removedTraits':{'2':['Health']}}}";
        SceneManager scenes = place(
                deltas
                        + ",'added':[{'parentLocalId':2,'guid':'flag','name':'flag','traits':{},'children':[{'guid':'tip','traits':{}}]}]");
        World world = scenes.world();
        long root = world.findByGuid(G);

        assertThat(world.get(scenes.prefabs().member(root, 4), Speed.class)).isEqualTo(new Speed(2, 3));
        assertThat(scenes.prefabs().member(root, 3)).isEqualTo(World.NONE);
        assertThat(world.has(scenes.prefabs().member(root, 2), Stunned.class)).isFalse();
        assertThat(world.has(scenes.prefabs().member(root, 4, 2), Health.class)).isFalse();
        assertThat(scenes.graph().parent(world.findByGuid("tip")))
                .isEqualTo(scenes.graph().findByPath("cart/seat/flag"));
        assertThat(world.isActiveInHierarchy(world.findByGuid("tip"))).isFalse();
        json("{" + deltas + "}")
                .properties()
                .forEach(delta -> assertThat(entry(scenes).get(delta.getKey())).isEqualTo(delta.getValue()));
        assertThat(entry(scenes).at("/added/0/children/0/guid").asText()).isEqualTo("tip");
    }

    @Test
    void anOverrideIsAMarkThatOutlastsAChangeToThePrefab() {
        SceneManager scenes = place("");
        long root = scenes.world().findByGuid(G);
        long wheel = scenes.prefabs().member(root, 4);
        scenes.prefabs().markOverridden(root, Health.class, "points");
        SpeedRef.of(scenes.world(), wheel).x(8).y(9);
        scenes.prefabs().revert(wheel, Speed.class, "y");
        assertThat(scenes.prefabs().isOverridden(wheel, Speed.class, "x")).isTrue();
        assertThat(scenes.prefabs().isOverridden(wheel, Speed.class, "y")).isFalse();
        scenes.save();
        game.write(
                "prefabs/cart.prefab.json",
                game.read("prefabs/cart.prefab.json")
                        .replace("\"points\":5", "\"points\":6")
                        .replace("\"sx\":2", "\"sx\":3"));

        assertThat(assertThrows(
                                ProblemException.class,
                                () -> scenes.loadNow(
                                        "level", LoadOptions.defaults().strictPrefabs()))
                        .problem()
                        .code())
                .isEqualTo("prefab-changed");
        scenes.loadNow("level");
        root = scenes.world().findByGuid(G);
        assertThat(scenes.world().get(root, Health.class).points()).isEqualTo(5);
        assertThat(scenes.world().get(root, Transform.class).sx()).isEqualTo(3f);
        assertThat(scenes.world().get(scenes.prefabs().member(root, 4), Speed.class))
                .isEqualTo(new Speed(8, 2));
    }

    @Test
    void aStrictLoadIgnoresLayoutButNoticesANestedPrefab() {
        SceneManager scenes = place("");
        scenes.save();
        String wheel = game.read("prefabs/wheel.prefab.json");
        game.write("prefabs/wheel.prefab.json", wheel.replace("\n", "\r\n  "));
        scenes.loadNow("level", LoadOptions.defaults().strictPrefabs());
        game.write("prefabs/wheel.prefab.json", wheel.replace("cap", "hub"));

        assertThrows(
                ProblemException.class,
                () -> scenes.loadNow("level", LoadOptions.defaults().strictPrefabs()));
    }

    @Test
    void deltasWhoseMemberIsGoneAreReportedAndKept() {
        String stale =
                "'overrides':{'3':{'Health':{'points':1.0}},'9':{'Speed':{'x':1}}},'removed':[3,8],'removedTraits':{'9':['Speed']}";
        SceneManager scenes = place(
                stale
                        + ",'added':[{'parentLocalId':7,'guid':'stray','traits':{}},{'parentLocalId':3,'guid':'sunk','traits':{}}]");

        assertThat(game.takeCodes()).contains("stale-override");
        assertThat(scenes.graph().parent(scenes.world().findByGuid("stray")))
                .isEqualTo(scenes.world().findByGuid(G));
        assertThat(scenes.world().findByGuid("sunk")).isEqualTo(World.NONE);
        json("{" + stale + "}")
                .properties()
                .forEach(delta -> assertThat(entry(scenes).get(delta.getKey())).isEqualTo(delta.getValue()));
        assertThat(entry(scenes).get("added").findValuesAsText("parentLocalId")).containsExactly("7", "3");
    }

    @Test
    void theEntryOfAMissingPrefabStaysAsItWas() {
        game.scene(
                "level",
                "{'name':'ghost','traits':{'Transform':{'x':3}},'prefab':'%s','overrides':{'1':{'Health':{'points':1}}},'guid':'g'}"
                        .formatted(guid("gone")));
        JsonNode before = json(game.read("scenes/level.scene.json")).at("/entities/0");
        SceneManager scenes = game.builder().build();

        assertThat(scenes.loadNow("level").missingAssets()).hasSize(1);
        assertThat(game.takeCodes()).containsExactly("missing-prefab");
        assertThat(entry(scenes)).isEqualTo(before);
        scenes.graph().setWorldPosition(scenes.world().findByGuid("g"), 3, 4, 0);
        assertThat(entry(scenes).at("/traits/Transform")).isEqualTo(json("{'x':3,'y':4}"));
    }

    @Test
    void anOlderEntryIsAnInstanceByItsTraitAndItsOwnTraitsBecomeOverrides() {
        game.write(
                "scenes/level.json",
                "{'version':9,'entities':[{'id':4,'traits':{'Transform':{'x':7},'Stunned':true,'EntityAttributes':{'guid':'g','editorFolder':'carts'},"
                        + "'PrefabInstance':{'source':'%s','localId':1,'rootInstanceId':4}}}]}"
                                .formatted(guid("cart")));
        SceneManager scenes = game.load("level");

        assertThat(scenes.world().get(scenes.world().findByGuid("g"), Transform.class))
                .isEqualTo(new Transform(7, 0, 0, 0, 0, 0, 2, 1, 1));
        assertThat(entry(scenes).get("overrides")).isEqualTo(json("{'1':{'Stunned':true,'Transform':{'x':7}}}"));
        assertThat(entry(scenes).at("/traits/EntityAttributes")).isEqualTo(json("{'editorFolder':'carts'}"));
    }

    @Test
    void aPrefabThatContainsItselfLosesThatRow() {
        game.prefab("hen", row(1, 0, "hen", ""), nestedRow(2, 1, "egg", ""));
        game.prefab("egg", row(1, 0, "egg", ""), nestedRow(2, 1, "hen", ""));
        game.scene("level", instance("h", "hen", ""));
        SceneManager scenes = game.load("level");

        assertThat(game.takeCodes()).containsExactly("prefab-cycle");
        assertThat(state(scenes).keySet()).containsExactly("h");
    }

    @Test
    void instantiatePlacesNamesAndInitialisesBeforeTheHooks() {
        SceneManager scenes = place("");
        World world = scenes.world();
        long garage = world.spawn(new Transform(10, 0, 0, 0, 0, 0, 2, 2, 2));
        List<Object> seen = new ArrayList<>();
        world.onAdd(
                Route.class,
                entity -> seen.add(List.of(
                        world.get(entity, Health.class), scenes.graph().worldPosition(entity, new Vector3f()))));

        // docs:begin prefabs-instantiate
        Prefab cart = scenes.await(scenes.prefabs().load("cart")); // prefabs/cart.prefab.json

        long root = cart.instantiate(Placement.at(14, 0, 0)
                .inWorldSpace()
                .under(garage)
                .named("spare")
                .initialisedBy(entity -> world.set(entity, new Health(1))));
        long hubcap = scenes.prefabs().member(root, 4, 2); // row 2 of the prefab nested at row 4
        // docs:end prefabs-instantiate

        assertThat(seen).containsExactly(List.of(new Health(1), new Vector3f(14, 0, 0)));
        assertThat(world.get(root, Transform.class)).isEqualTo(new Transform(2, 0, 0, 0, 0, 0, 2, 1, 1));
        assertThat(scenes.graph().findByPath(garage, "spare/wheel/cap")).isEqualTo(hubcap);
        int size = world.size();
        assertThrows(
                ArithmeticException.class,
                () -> cart.instantiate(Placement.asAuthored().initialisedBy(entity -> {
                    throw new ArithmeticException();
                })));
        assertThat(world.size()).isEqualTo(size);
        scenes.save();
        assertThat(state(game.load("level"))).isEqualTo(state(scenes));
    }

    @Test
    void whatCouldNotBeLoadedAgainIsRefusedUpFront() {
        SceneManager scenes = place("");
        long root = scenes.world().findByGuid(G);
        String wheel = game.read("prefabs/wheel.prefab.json");
        game.write("prefabs/wheel2.prefab.json", wheel);
        game.write("prefabs/nameless.prefab.json", wheel.replaceFirst("\"id\":\"[^\"]*\",", ""));

        assertThat(assertThrows(
                                ProblemException.class,
                                () -> scenes.await(scenes.prefabs().load("wheel2")))
                        .problem()
                        .code())
                .isEqualTo("duplicate-id");
        assertThat(assertThrows(
                        ProblemException.class,
                        () -> scenes.await(scenes.prefabs().load("nameless"))))
                .hasMessageThat()
                .contains("diorama import");
        assertThat(assertThrows(ProblemException.class, () -> scenes.prefabs().save(root, "prefabs/wheel.prefab.json"))
                        .problem()
                        .code())
                .isEqualTo("prefab-cycle");
        assertThat(game.read("prefabs/wheel.prefab.json")).isEqualTo(wheel);
        assertThrows(
                IllegalArgumentException.class,
                () -> scenes.world().setGuid(scenes.prefabs().member(root, 2), "mine"));
    }

    @Test
    void membersSortWithTheirInstanceAndArriveWithNothingRemoved() {
        game.scene(
                "level",
                entity("cap", ""),
                instance("a", "wheel", "'removedTraits':{'2':['Health']}"),
                instance("b", "wheel", ""));
        SceneManager scenes = game.builder().build();
        Query removed = scenes.world().query(Filter.all().removed(Health.class));
        scenes.loadNow("level");
        List<String> names = new ArrayList<>();
        scenes.world()
                .query(EntityAttributes.class)
                .forEachSorted(entity -> 0, entity -> names.add(scenes.graph().name(entity)));

        assertThat(names).containsExactly("cap", "wheel", "cap", "wheel", "cap").inOrder();
        assertThat(scenes.graph().findByName("cap")).isEqualTo(scenes.world().findByGuid("cap"));
        assertThat(removed.count()).isEqualTo(0);
    }

    @Test
    void aReferenceOutOfAPrefabBindsInEachNewInstanceOrWaits() {
        game.prefab("hound", row(1, 0, "hound", "'Chase':{'preyId':'fox'}"));
        game.scene("den", entity("fox", "'Health':{}"));
        SceneManager scenes = place("");
        Prefab hound = scenes.await(scenes.prefabs().load("hound"));
        long early = hound.instantiate();
        assertThat(scenes.world().has(early, Chase.class)).isFalse();
        scenes.await(scenes.loadAdditive("den"));

        for (long each : new long[] {early, hound.instantiate()}) {
            assertThat(scenes.world().get(each, Chase.class).preyId())
                    .isEqualTo(scenes.world().findByGuid("fox"));
        }
    }

    @Test
    void aSceneIsInstantiatedUnderAContainerWithFreshGuids() {
        game.scene(
                "camp", entity("tent", "'Aim':{'targetId':'fire'}"), entity("fire", ""), instance("cart", "cart", ""));
        game.scene("level");
        SceneManager scenes = game.load("level");
        long camp = scenes.await(scenes.prefabs().instantiate("camp", Placement.at(1, 0, 0)));
        long[] children = scenes.graph().children(camp);

        assertThat(scenes.graph().name(camp)).isEqualTo("camp");
        assertThat(scenes.world().get(children[0], Aim.class).targetId()).isEqualTo(children[1]);
        assertThat(scenes.world().findByGuid("tent")).isEqualTo(World.NONE);
        assertThat(saved(scenes).findValuesAsText("prefab")).containsExactly(guid("cart"));
    }

    @Test
    void savingASubtreeKeepsLocalIdsAndNeverReusesOne() {
        game.scene("level");
        SceneManager scenes = game.load("level");
        World world = scenes.world();
        long tower = world.spawn(EntityAttributes.named("tower"));
        long gun = world.spawnChild(tower, EntityAttributes.named("gun"), new Aim(tower, 0));
        long flag = world.spawnChild(tower, EntityAttributes.named("flag"));
        String guid = scenes.prefabs().save(tower, "prefabs/tower.prefab.json");
        world.destroy(flag);
        scenes.graph().setName(gun, "cannon");
        scenes.prefabs().save(tower, "prefabs/tower.prefab.json");
        long cart = scenes.await(
                scenes.prefabs().instantiate("cart", Placement.asAuthored().under(tower)));
        world.set(tower, new Aim(scenes.prefabs().member(cart, 4, 2), 0));

        assertThat(scenes.prefabs().save(tower, "prefabs/tower.prefab.json")).isEqualTo(guid);
        JsonNode file = json(game.read("prefabs/tower.prefab.json"));
        assertThat(file.findValuesAsText("localId"))
                .containsExactly("1", "2", "4")
                .inOrder();
        assertThat(file.findValuesAsText("targetId"))
                .containsExactly("4.4.2", "1")
                .inOrder();
        assertThat(file.get("nextLocalId").intValue()).isEqualTo(5);
        long copy = scenes.await(scenes.prefabs().instantiate(guid, Placement.asAuthored()));
        assertThat(world.get(copy, Aim.class).targetId())
                .isEqualTo(scenes.graph().findByPath(copy, "cart/wheel/cap"));
    }

    @Test
    void savingAnInstanceOverItsPrefabAppliesItsEdits() {
        SceneManager scenes = place("");
        SceneGraph graph = scenes.graph();
        long root = scenes.world().findByGuid(G);
        scenes.world().set(root, new Health(8));
        SpeedRef.of(scenes.world(), scenes.prefabs().member(root, 4)).x(1);
        scenes.world().spawnChild(scenes.prefabs().member(root, 4, 2), EntityAttributes.named("bell"));
        scenes.prefabs().save(root, "prefabs/cart.prefab.json");
        scenes.save();
        SceneManager again = game.load("level");

        assertThat(text(scenes)).doesNotContainMatch("verrides|added");
        assertThat(state(again)).isEqualTo(state(scenes));
        assertThat(graph.children(graph.findByPath("cart/wheel/cap"))).hasLength(2);
        assertThat(json(game.read("prefabs/cart.prefab.json")).at("/entities/3/overrides"))
                .isEqualTo(json("{'1':{'Speed':{'x':1,'y':2}}}"));
    }
}
