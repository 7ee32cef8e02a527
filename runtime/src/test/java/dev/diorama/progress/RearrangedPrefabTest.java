package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.nestedRow;
import static dev.diorama.testgame.GameFolder.row;

import dev.diorama.core.Transient;
import dev.diorama.internal.format.Guids;
import dev.diorama.scene.LoadOptions;
import dev.diorama.testgame.Aim;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** References to the members of an instance, while its prefab is edited and it is pulled apart. */
class RearrangedPrefabTest extends RunningGame {
    private static final String SWORD = Guids.hash("knight|3");

    @BeforeEach
    void writeProject() {
        writeKnight(1);
        game.scene("town", entity("smith", "'Aim':{'targetId':'" + SWORD + "'}"));
        game.scene("camp", instance("knight", "knight", ""), entity("ribbon", SWORD, ""));
    }

    /** With 0, the sword's row is deleted. */
    private void writeKnight(int swordsParent) {
        List<String> rows = new ArrayList<>(List.of(
                row(1, 0, "knight", swordsParent == 0 ? "" : "'Aim':{'targetId':3}"),
                row(2, 1, "hand", ""),
                row(4, 1, "belt", "")));
        if (swordsParent > 0) {
            rows.add(row(3, swordsParent, "sword", "'Aim':{'targetId':1}"));
        }
        game.prefab("knight", rows.toArray(String[]::new));
    }

    private long named(String name) {
        long entity = graph.findByName(name);
        assertWithMessage(name + " is there").that(world.isAlive(entity)).isTrue();
        return entity;
    }

    @ParameterizedTest
    @ValueSource(strings = {"loaded", "remembered", "forgotten"})
    void aSaveFindsAMemberThroughAnyNumberOfEdits(String camp) {
        scenes.loadNow("town");
        add("camp", camp.equals("forgotten") ? LoadOptions.defaults() : REMEMBER);
        if (!camp.equals("loaded")) {
            unload("camp");
        }
        for (int parent : new int[] {2, 4}) {
            save();
            writeKnight(parent);
            assertThat(codes(resume())).isEmpty();
        }
        add("camp", LoadOptions.defaults());

        assertThat(graph.parent(named("sword"))).isEqualTo(named("belt"));
        assertThat(aimOf("smith")).isEqualTo(named("sword"));
        assertThat(graph.parent(the("ribbon"))).isEqualTo(named("sword"));
    }

    @Test
    void whatPlayDestroyedOrSparedStaysSoWhenRowsChangePlaces() {
        scenes.loadNow("camp");
        world.destroy(named("hand"));
        save();
        writeKnight(2);
        resume();
        assertThat(graph.parent(named("sword"))).isEqualTo(the("knight"));
        assertThat(graph.parent(the("ribbon"))).isEqualTo(named("sword"));

        scenes.loadNow("camp");
        world.destroy(named("hand"));
        save();
        writeKnight(4);
        resume();
        assertThat(graph.findByName("sword")).isEqualTo(World.NONE);
    }

    @Test
    void aMemberThatThePlayerCarriesIsNotMadeAgainByItsRearrangedPrefab() {
        scenes.loadNow("camp");
        graph.setParent(the(SWORD), World.NONE);
        scenes.markPersistent(the(SWORD));
        scenes.loadNow("town");
        save();
        writeKnight(2);
        resume();
        long carried = aimOf("smith");
        scenes.loadNow("camp");

        assertThat(aimOf("knight")).isEqualTo(carried);
        assertThat(present().stream()
                        .filter(guid -> graph.name(the(guid)).equals("sword"))
                        .count())
                .isEqualTo(1);
    }

    @Test
    void aReferenceToADeletedRowIsReportedAndOneToAnUnloadedSceneIsNot() {
        scenes.loadNow("town");
        world.spawn(new Aim(aimOf("smith"), 0));
        save();
        assertThat(codes(resume())).isEmpty();

        add("camp", REMEMBER);
        unload("camp");
        save();
        writeKnight(0);
        resume();
        assertThat(codes(scenes.await(scenes.loadAdditive("camp")))).contains("dangling-reference");
    }

    @Test
    void aSaveThatHasLostATargetSaysSo() {
        scenes.loadNow("town");
        world.set(the("smith"), new Aim(world.spawn(new Transient()), 0));
        save();

        assertThat(codes(resume())).containsExactly("dangling-reference");
    }

    @Test
    void aPrefabThatDioramaRearrangesKeepsItsMembersGuidsAlsoWhereItIsNested() {
        game.prefab("army", row(1, 0, "army", ""), nestedRow(7, 1, "knight", ""));
        game.scene("field", instance("army", "army", ""), entity("flag", Guids.hash("army|7.3"), ""));
        for (String parent : List.of("hand", "belt")) {
            scenes.loadNow("camp");
            graph.setParent(named("sword"), named(parent));
            scenes.prefabs().save(the("knight"), "prefabs/knight.prefab.json");
            restart();
        }

        assertThat(codes(scenes.loadNow("field"))).isEmpty();
        assertThat(graph.parent(the("flag"))).isEqualTo(named("sword"));
        assertThat(codes(scenes.loadNow("camp"))).isEmpty();
        assertThat(graph.parent(the(SWORD))).isEqualTo(named("belt"));

        graph.setParent(the(SWORD), the("knight"));
        scenes.prefabs().save(the("knight"), "prefabs/knight.prefab.json");
        assertThat(game.read("prefabs/knight.prefab.json")).doesNotContain("guidParents");
    }

    @Test
    void itKeepsThemWhenTheFormerParentIsDeleted() {
        writeKnight(2);
        scenes.loadNow("camp");
        String guid = world.guid(named("sword"));
        graph.setParent(named("sword"), named("belt"));
        world.destroy(named("hand"));
        scenes.prefabs().save(the("knight"), "prefabs/knight.prefab.json");
        restart();
        scenes.loadNow("camp");

        assertThat(the(guid)).isEqualTo(named("sword"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"knight", "sword"})
    void anInstanceThatIsSplitBetweenScenesKeepsItsInnerReferences(String moved) {
        scenes.loadNow("town");
        add("camp", REMEMBER);
        graph.setParent(the(SWORD), World.NONE);
        scenes.moveToScene(named(moved), scenes.primary());
        save();
        scenes.loadedScenes().forEach(scenes::save);

        for (Runnable comeBack : List.<Runnable>of(this::resume, () -> scenes.loadNow("town", LoadOptions.newGame()))) {
            comeBack.run();
            add("camp", LoadOptions.defaults());
            assertThat(aimOf("knight")).isEqualTo(the(SWORD));
            assertThat(aimOf(SWORD)).isEqualTo(the("knight"));
        }
    }
}
