package dev.diorama.adventure;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;

import dev.diorama.adventure.Adventure.Chest;
import dev.diorama.adventure.Adventure.Hero;
import dev.diorama.adventure.Adventure.Item;
import dev.diorama.adventure.Adventure.Mood;
import dev.diorama.adventure.Adventure.Plan;
import dev.diorama.adventure.Adventure.Stack;
import dev.diorama.testgame.GameFolder;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RetiredValuesTest extends Playing {
    @Test
    void anItemThatNamesWhatIsGoneIsLeftOutAndKept() {
        String stacks = "'stacks':[{'item':'BOMB','count':99},{'item':'ARROW','count':3}]";
        String orders = "'orders':[{'type':'Idle'},{'type':'Flee','from':1.50}]";
        play(entity("chest", "'Chest':{" + stacks + ",'kinds':['BOMB','ARROW']," + orders + "}"));

        Chest chest = world.get(the("chest"), Chest.class);
        assertThat(chest.stacks()).containsExactly(new Stack(Item.ARROW, 3));
        assertThat(chest.kinds()).containsExactly(Item.ARROW);
        assertThat(chest.orders()).containsExactly(new Plan.Idle());
        assertThat(Set.copyOf(codes())).containsExactly("retired-value");
        assertThat(saved()).contains(stacks);
        assertThat(saved()).contains(orders);
        assertThat(saved()).contains("'kinds':['ARROW','BOMB']");
    }

    @Test
    void whatIsKeptOutlivesPlayWithTheOtherItems() {
        play(entity("hero", "'Hero':{'items':{'BOMB':99,'ARROW':1}},'Chest':{'stacks':[{'item':'BOMB','count':99}]}"));
        assertThat(world.get(the("hero"), Hero.class).items()).containsExactly(Item.ARROW, 1);

        HeroRef.of(world, the("hero")).itemsPut(Item.POTION, 2).itemsRemove(Item.ARROW);
        ChestRef.of(world, the("hero")).stacksAdd(new Stack(Item.POTION, 1));
        saveAndRestart();

        assertThat(saved()).contains("'items':{'POTION':2,'BOMB':99}");
        assertThat(saved()).contains("{'item':'BOMB','count':99}");
        assertThat(ChestView.of(world, the("hero")).stacks()).containsExactly(new Stack(Item.POTION, 1));
    }

    @Test
    void whatIsKeptInsideAnItemGoesWhereThatItemGoes() {
        String sacks =
                "'Mule':{'sacks':[{'name':'x','items':['BOMB']},{'name':'y','items':['MINE']},{'name':'z','items':[]}]}";
        play(entity("mule", sacks));
        MuleRef mule = MuleRef.of(world, the("mule"));

        mule.sacksRemoveAt(0).sacksSet(0, new Adventure.Sack("y", List.of(Item.ARROW)));

        assertThat(saved()).contains("'sacks':[{'name':'y','items':['MINE','ARROW']},{'name':'z','items':[]}]");
    }

    @Test
    void membersOfASetThatDifferOnlyInWhatIsGoneAreAllKept() {
        String spares = "'spares':[{'name':'','items':['ARROW','BOMB']},{'name':'','items':['ARROW','MINE']}]";
        play(entity("mule", "'Mule':{" + spares + "}"));
        saveAndRestart();

        assertThat(saved()).contains(spares);
    }

    @Test
    void referencesInsideRetiredItemsFollowADuplicate() {
        play(entity("mule", "'Mule':{'gear':{'BOMB':'mule'},'owed':{'mule':'BOMB'}}"));

        String copy = world.guid(scenes.graph().duplicate(the("mule")));

        assertThat(saved()).contains("'gear':{'BOMB':'" + copy + "'},'owed':{'" + copy + "':'BOMB'}");
        assertThat(saved()).contains("'gear':{'BOMB':'mule'},'owed':{'mule':'BOMB'}");
    }

    @Test
    void aPrefabsOwnNumbersStayOutOfTheScene() {
        prefab(
                "mule",
                GameFolder.row(1, 0, "mule", "'Mule':{'gear':{'BOMB':2}},'Hero':{'items':{'BOMB':9}}"),
                GameFolder.row(2, 1, "pack", ""));
        play(GameFolder.instance("mule", "mule", ""));
        assertThat(saved()).doesNotContain("overrides");

        MuleRef.of(world, the("mule")).gearPut(Item.ARROW, the("mule"));
        HeroRef.of(world, the("mule")).itemsPut(Item.ARROW, 1);

        assertThat(saved()).contains("'gear':{'ARROW':'mule'}");
        assertThat(saved()).contains("'items':{'ARROW':1,'BOMB':9}");
    }

    @Test
    void aMessageNamesTheCaseThatIsGone() {
        play(entity("hero", "'Hero':{'plan':{'type':'Flee'},'items':{'potion':1}}"));

        assertThat(problems.toString()).containsMatch("\"type\" is .*Flee.*\"potion\", which is not one of \\[POTION");
    }

    @Test
    void aPlainFieldTakesTheFallbackOrElseItsDefault() {
        play(entity("chest", "'Chest':{'lock':'BOMB','mood':'SAD'},'Hero':{'held':'BOMB','plan':{'type':'Flee'}}"));

        assertThat(ChestView.of(world, the("chest")).lock()).isEqualTo(Item.JUNK);
        assertThat(ChestView.of(world, the("chest")).mood()).isEqualTo(Mood.ANGRY);
        assertThat(HeroView.of(world, the("chest")).held()).isEmpty();
        assertThat(HeroView.of(world, the("chest")).plan()).isEqualTo(new Plan.Idle());
        assertThat(saved()).contains("'lock':'BOMB','mood':'SAD'");
        assertThat(saved()).contains("'held':'BOMB','plan':{'type':'Flee'}");
    }
}
