package dev.diorama.adventure;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;

import dev.diorama.adventure.Adventure.Chest;
import dev.diorama.adventure.Adventure.Hero;
import dev.diorama.adventure.Adventure.Item;
import dev.diorama.adventure.Adventure.Mood;
import dev.diorama.adventure.Adventure.Plan;
import dev.diorama.adventure.Adventure.Stack;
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
