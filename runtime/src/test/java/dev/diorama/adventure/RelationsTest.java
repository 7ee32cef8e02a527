package dev.diorama.adventure;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;

import dev.diorama.adventure.Adventure.Grudges;
import dev.diorama.adventure.Adventure.Squad;
import dev.diorama.adventure.Adventure.Summoned;
import dev.diorama.adventure.Adventure.Threats;
import dev.diorama.adventure.Adventure.Watching;
import dev.diorama.testgame.GameFolder;
import dev.diorama.world.Filter;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RelationsTest extends Playing {
    @Test
    void eachReferenceDoesWhatItSaysWhenItsTargetIsDestroyed() {
        play(
                entity("boss", ""),
                entity("imp", "'Summoned':{'masterId':'boss'}"),
                entity(
                        "me",
                        "'Squad':{'memberIds':['boss','me','imp']},'Watching':{'targetId':'boss'},"
                                + "'Grudges':{'against':{'boss':1,'me':2},'worstId':'imp'},'Threats':{'boss':'boss'}"));
        long me = the("me");
        long boss = the("boss");

        world.destroy(boss);

        assertThat(the("imp")).isEqualTo(World.NONE);
        assertThat(world.has(me, Watching.class)).isFalse();
        assertThat(world.get(me, Squad.class).memberIds()).containsExactly(me);
        assertThat(world.get(me, Grudges.class)).isEqualTo(new Grudges(Map.of(me, 2), World.NONE));
        assertThat(world.get(me, Threats.class).boss()).hasValue(boss);
    }

    @Test
    void aReferenceToADestroyedMemberOfAnInstanceStaysCleared() {
        prefab(
                "gang",
                GameFolder.row(1, 0, "chief", "'Squad':{'memberIds':[2]},'Grudges':{'against':{'2':5},'worstId':2}"),
                GameFolder.row(2, 1, "thug", ""));
        play(GameFolder.instance("chief", "gang", ""));

        world.destroy(scenes.graph().findByName("thug"));
        saveAndRestart();

        assertThat(world.get(the("chief"), Grudges.class)).isEqualTo(new Grudges(Map.of(), World.NONE));
        assertThat(world.get(the("chief"), Squad.class).memberIds()).isEmpty();
    }

    @Test
    void aDeadHandleIsClearedAsItIsWritten() {
        play(entity("gone", ""), entity("me", ""));
        long gone = the("gone");
        world.destroy(gone);

        world.set(the("me"), new Squad(List.of(gone, the("me"))));
        world.set(the("me"), new Grudges(Map.of(gone, 1), gone));

        assertThat(world.get(the("me"), Squad.class).memberIds()).containsExactly(the("me"));
        assertThat(world.get(the("me"), Grudges.class)).isEqualTo(new Grudges(Map.of(), World.NONE));
    }

    @Test
    void whoHeldADestroyedEntityDoesNotHoldTheNextInItsPlace() {
        play();
        long first = world.spawn();
        long holder = world.spawn(new Threats(Map.of(), Set.of(first), Optional.empty()));
        assertThat(world.referrers(first, Threats.class)).asList().containsExactly(holder);

        world.destroy(first);

        for (int count = 0; count < 2000; count++) {
            assertThat(world.referrers(world.spawn(), Threats.class)).isEmpty();
        }
    }

    @Test
    void unloadingATargetIsNoDestruction() {
        level("cell", entity("boss", ""));
        play(entity("imp", "'Summoned':{'masterId':'boss'}"));
        scenes.await(scenes.loadAdditive("cell"));
        scenes.await(scenes.unload("cell"));
        assertThat(world.isAlive(the("imp"))).isTrue();

        scenes.await(scenes.loadAdditive("cell"));
        assertThat(world.referrers(the("boss"), Summoned.class)).asList().containsExactly(the("imp"));
        world.destroy(the("boss"));

        assertThat(the("imp")).isEqualTo(World.NONE);
    }

    @Test
    void aLongCycleEndsWithEachHookRunOnce() {
        world = World.of(AdventureTraits.ALL);
        long first = world.spawn(new Summoned(World.NONE));
        long last = first;
        for (int link = 1; link < 100_000; link++) {
            last = world.spawn(new Summoned(last));
        }
        SummonedRef.of(world, first).masterId(last);
        List<Long> removed = new ArrayList<>();
        world.onRemove(Summoned.class, (entity, old) -> removed.add(entity));

        world.destroy(first);

        assertThat(removed).hasSize(100_000);
        assertThat(removed).containsNoDuplicates();
    }

    @Test
    void referrersAgreeWithASearchThroughAnyPlay() {
        play();
        Random random = new Random(16);
        List<Long> all = new ArrayList<>();
        for (int step = 0; step < 4000; step++) {
            all.removeIf(each -> !world.isAlive(each));
            while (all.size() < 40) {
                all.add(world.spawn());
            }
            long one = all.get(random.nextInt(all.size()));
            long other = all.get(random.nextInt(all.size()));
            switch (random.nextInt(8)) {
                case 6 -> {
                    world.remove(one, Squad.class);
                    world.add(one, Squad.class);
                }
                case 0 -> world.destroy(one);
                case 1 -> world.remove(one, Squad.class);
                case 2 -> world.set(one, new Squad(List.of(other, one, other)));
                case 3 -> all.add(world.spawn(new Squad(List.of(one))));
                case 4 -> Optional.ofNullable(SquadRef.find(world, one)).ifPresent(squad -> squad.memberIdsAdd(other));
                case 5 -> SquadRef.put(world, one, new Squad(List.of(other)));
                default -> {
                    long[] squads = world.query(Filter.all(Squad.class)).toArray();
                    assertThat(world.referrers(one, Squad.class))
                            .asList()
                            .containsExactlyElementsIn(LongStream.of(squads)
                                    .filter(squad -> SquadView.of(world, squad)
                                            .memberIds()
                                            .contains(one))
                                    .boxed()
                                    .toList());
                    assertThat(LongStream.of(squads)
                                    .boxed()
                                    .flatMap(squad -> SquadView.of(world, squad).memberIds().stream())
                                    .allMatch(world::isAlive))
                            .isTrue();
                }
            }
        }
    }
}
