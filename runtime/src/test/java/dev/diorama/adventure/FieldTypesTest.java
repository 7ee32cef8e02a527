package dev.diorama.adventure;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.adventure.Adventure.Hero;
import dev.diorama.adventure.Adventure.Item;
import dev.diorama.adventure.Adventure.Plan;
import dev.diorama.adventure.Adventure.Raw;
import dev.diorama.adventure.Adventure.Terrain;
import dev.diorama.adventure.Adventure.Threats;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.joml.Quaternionf;
import org.joml.Vector2f;
import org.junit.jupiter.api.Test;

class FieldTypesTest extends Playing {
    @Test
    void helpersChangeOneItemAndAllOfItSurvivesARestart() {
        play(entity("hero", "'Hero':{}"), entity("wolf", ""));
        long hero = the("hero");
        long wolf = the("wolf");

        // docs:begin trait-helpers
        HeroRef bag = HeroRef.of(world, hero);
        bag.itemsPut(Item.ARROW, bag.itemsGet(Item.ARROW, 0) + 20).keysAdd("crypt");
        bag.plan(new Plan.Hunt(wolf, 3)).facingX(1);
        // docs:end trait-helpers
        bag.itemsPut(Item.POTION, 1)
                .keysAdd("attic")
                .keysAdd("well")
                .keysRemove("well")
                .held(Optional.of(Item.POTION));

        assertThat(saved())
                .contains("'Hero':{'items':{'POTION':1,'ARROW':20},'keys':['attic','crypt'],'held':'POTION',"
                        + "'plan':{'type':'hunt','preyId':'wolf','speed':3},'facing':{'x':1,'y':0}}");
        saveAndRestart();
        assertThat(world.get(the("hero"), Hero.class))
                .isEqualTo(new Hero(
                        Map.of(Item.POTION, 1, Item.ARROW, 20),
                        Set.of("attic", "crypt"),
                        Optional.of(Item.POTION),
                        new Plan.Hunt(the("wolf"), 3),
                        new Vector2f(1, 0)));
        assertThat(problems).isEmpty();
    }

    @Test
    void aMapThatHelpersEditAgreesWithASortedOne() {
        play(entity("book", "'Notes':{}"));
        NotesRef book = NotesRef.of(world, the("book"));
        Map<String, String> expected = new TreeMap<>();
        Random random = new Random(3);
        for (int step = 0; step < 1000; step++) {
            String key = "page " + random.nextInt(30);
            assertThat(book.pagesGet(key)).isEqualTo(expected.get(key));
            if (random.nextInt(3) == 0) {
                book.pagesRemove(key);
                expected.remove(key);
            } else {
                book.pagesPut(key, "step " + step);
                expected.put(key, "step " + step);
            }
            assertThat(book.pages()).containsExactlyEntriesIn(expected).inOrder();
        }
        assertThat(assertThrows(IllegalArgumentException.class, () -> book.pagesPut(null, "")))
                .hasMessageThat()
                .contains("Notes.pages");
        assertThrows(UnsupportedOperationException.class, () -> book.pages().clear());
        assertThat(book.pages()).isEqualTo(expected);
    }

    @Test
    void aCaseIsKnownByAFormerNameAnywhereInItsObject() {
        play(entity("hero", "'Hero':{'plan':{'preyId':'wolf','type':'Chase'}}"), entity("wolf", ""));

        assertThat(HeroView.of(world, the("hero")).plan()).isEqualTo(new Plan.Hunt(the("wolf"), 2));
        assertThat(problems).isEmpty();
    }

    @Test
    void arraysAndVectorsAreCopiedInAndOut() {
        play(entity("land", "'Terrain':{}"));
        TerrainRef land = TerrainRef.of(world, the("land"));
        assertThat(land.turn()).isEqualTo(new Quaternionf());
        int[] heights = {1, 2};
        Vector2f bend = new Vector2f(3, 4);
        land.heights(heights).pathAdd(bend);

        heights[0] = 9;
        bend.x = 9;
        land.heights()[1] = 9;
        land.path().get(0).y = 9;
        land.pathAt(0).y = 9;
        land.turn().w = 9;
        world.get(the("land"), Terrain.class).heights()[0] = 9;

        assertThat(land.heights()).isEqualTo(new int[] {1, 2});
        assertThat(land.path()).containsExactly(new Vector2f(3, 4));
        assertThat(land.turnW()).isEqualTo(1f);
        assertThat(land.heightsSet(1, 5).heightsAt(1)).isEqualTo(5);
        assertThrows(UnsupportedOperationException.class, () -> land.path().clear());
    }

    @Test
    void entitiesInKeysAndSetsAreWrittenInOneOrderAndWaitForTheirScene() {
        level("cell", entity("far", ""));
        play(
                entity("c", ""),
                entity("b", ""),
                entity("me", "'Threats':{'levels':{'far':3,'c':1,'b':2},'allies':['far','c','b'],'boss':'far'}"));
        String threats = "'Threats':{'levels':{'b':2,'c':1,'far':3},'allies':['b','c','far'],'boss':'far'}";
        assertThat(saved()).contains(threats);
        long waiting = ThreatsView.of(world, the("me")).boss().orElseThrow();

        scenes.await(scenes.loadAdditive("cell"));

        assertThat(ThreatsView.of(world, the("me")).levelsGet(waiting)).isEqualTo(3f);
        assertThat(ThreatsView.of(world, the("me")).alliesContains(waiting)).isTrue();

        assertThat(world.get(the("me"), Threats.class))
                .isEqualTo(new Threats(
                        Map.of(the("b"), 2f, the("c"), 1f, the("far"), 3f),
                        Set.of(the("b"), the("c"), the("far")),
                        Optional.of(the("far"))));
        scenes.await(scenes.unload("cell"));
        assertThat(saved()).contains(threats);
    }

    @Test
    void aKeyThatNoFileCouldHoldIsRefusedAndAnyOtherComesBack() {
        play(entity("book", "'Notes':{}"));
        NotesRef book = NotesRef.of(world, the("book"));
        Map<String, String> pages = Map.of("", "a", "\ud83d\ude00", "b", "a.b[0]/~\"", "c");
        book.pages(pages).inksPut(0xff0000, "red");

        assertThat(assertThrows(IllegalArgumentException.class, () -> book.pagesPut("\ud83d", "")))
                .hasMessageThat()
                .contains("Notes.pages");

        saveAndRestart();
        assertThat(world.get(the("book"), Adventure.Notes.class))
                .isEqualTo(new Adventure.Notes(pages, Map.of(0xff0000, "red")));
    }

    @Test
    void anUnmarkedLongThatHoldsAHandleIsReportedOnce() {
        play(entity("wolf", ""));
        world.spawn(new Raw(7, the("wolf")));
        saved();
        scenes.update(0);
        assertThat(problems).isEmpty();

        world.spawn(new Raw(the("wolf"), 0));
        world.spawn(new Raw(the("wolf"), 0));
        saved();
        saved();
        scenes.update(0);

        assertThat(codes()).containsExactly("raw-handle");
        assertThat(problems.get(0).message()).containsMatch("Raw.target .*@EntityId");
    }
}
