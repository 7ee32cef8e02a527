package dev.diorama.world;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.CoreTraits;
import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Transform;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.HealthRef;
import dev.diorama.testgame.PlayTraits;
import dev.diorama.testgame.Rigid;
import dev.diorama.testgame.Route;
import dev.diorama.testgame.Score;
import dev.diorama.testgame.ScoreView;
import dev.diorama.testgame.Stunned;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WorldTest {
    private final List<Problem> problems = new ArrayList<>();
    private final World world = new World(TraitRegistry.of(CoreTraits.ALL, PlayTraits.ALL), problems::add);

    @Test
    void traitsAreAddedReadWrittenAndRemoved() {
        // docs:begin world-basics
        long goblin = world.spawn(Transform.at(3, 0, 0), new Health(12));

        Health health = world.get(goblin, Health.class); // a copy, as a record
        HealthRef.of(world, goblin).points(health.points() - 5); // a write in place
        world.add(goblin, Stunned.class); // a trait at its defaults
        world.remove(goblin, Transform.class);
        // docs:end world-basics

        assertThat(world.get(goblin, Health.class)).isEqualTo(new Health(7));
        assertThat(world.has(goblin, Stunned.class)).isTrue();
        assertThat(world.find(goblin, Transform.class)).isNull();
        assertThat(world.remove(goblin, Transform.class)).isFalse();
    }

    @Test
    void aReferenceToADestroyedEntityStaysDeadAfterItsSlotIsReusedInListsToo() {
        long target = world.spawn(new Health(1));
        long hunter = world.spawn(new Aim(target, 0), new Route(List.of(new Route.Stop(target, 1))));
        world.destroy(target);
        long successor = LongStream.generate(() -> world.spawn(new Health(2)))
                .limit(100)
                .filter(fresh -> (int) fresh == (int) target)
                .findFirst()
                .orElseThrow();
        assertThat(world.isAlive(world.get(hunter, Aim.class).targetId())).isFalse();
        assertThat(world.isAlive(world.get(hunter, Route.class).stops().get(0).placeId()))
                .isFalse();
        assertThat(world.has(target, Health.class)).isFalse();
        assertThat(world.destroy(target)).isFalse();
        assertThrows(IllegalArgumentException.class, () -> world.set(target, new Health(3)));
        assertThat(world.get(successor, Health.class).points()).isEqualTo(2);
    }

    @Test
    void aRefKeptPastItsEntityCannotWriteToTheNextOne() {
        long first = world.spawn(new Health(1));
        HealthRef ref = HealthRef.of(world, first);
        world.destroy(first);
        long second = world.spawn(new Health(2));

        assertThrows(IllegalStateException.class, () -> ref.points(99));
        assertThat(world.get(second, Health.class).points()).isEqualTo(2);
    }

    @Test
    void aReusedSlotInheritsNothing() {
        long parent = world.spawn();
        long first = world.spawnChild(parent, new Health(1));
        world.setGuid(first, "first");
        world.setActive(first, false);
        world.destroy(first);
        long second = world.spawn();

        assertThat(world.isActiveInHierarchy(second)).isTrue();
        assertThat(world.findByGuid("first")).isEqualTo(World.NONE);
        assertThat(world.has(second, Health.class)).isFalse();
        world.destroy(parent);
        assertThat(world.isAlive(second)).isTrue();
    }

    @Test
    void guidsAreStableUniqueAndFound() {
        long a = world.spawn();
        long b = world.spawn();
        String minted = world.guid(a);

        assertThat(minted).matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
        assertThat(world.guid(b)).isNotEqualTo(minted);
        assertThat(world.findByGuid(minted)).isEqualTo(a);
        assertThrows(IllegalArgumentException.class, () -> world.setGuid(b, minted));
        world.setGuid(a, "0A0A0A0A-0000-4000-8000-000000000000");
        assertThat(world.findByGuid(minted)).isEqualTo(World.NONE);
        assertThat(world.findByGuid("0a0a0a0a-0000-4000-8000-000000000000")).isEqualTo(World.NONE);
        assertThat(world.guid(a)).isEqualTo("0A0A0A0A-0000-4000-8000-000000000000");
    }

    @Test
    void requiredTraitsComeAlongAndStay() {
        long crate = world.spawn(new Rigid(2, null));

        assertThat(world.get(crate, Transform.class)).isEqualTo(Transform.at(0, 0, 0));
        assertThat(assertThrows(IllegalStateException.class, () -> world.remove(crate, Transform.class)))
                .hasMessageThat()
                .contains("Rigid requires Transform");
        world.remove(crate, Rigid.class);
        assertThat(world.remove(crate, Transform.class)).isTrue();
    }

    @Test
    void aSecondSingletonIsReportedAndTheFirstStays() {
        long first = world.spawn(new Score(1, 0));
        world.spawn(new Score(2, 0));

        assertThat(problems.stream().map(Problem::code).toList()).containsExactly("duplicate-singleton");
        assertThat(ScoreView.of(world).total()).isEqualTo(1);
        world.destroy(first);
        assertThat(world.get(Score.class).total()).isEqualTo(2);
        assertThat(ScoreView.find(world).total()).isEqualTo(2);
        world.destroy(world.singleton(Score.class));
        assertThat(world.find(Score.class)).isNull();
        assertThat(ScoreView.find(world)).isNull();
    }

    @Test
    void attributesShowWhatTheWorldOwnsAndCannotChangeIt() {
        long parent = world.spawn();
        long child = world.spawnChild(parent, EntityAttributes.named("child"));
        world.setActive(child, false);

        assertThat(world.get(child, EntityAttributes.class))
                .isEqualTo(new EntityAttributes("child", false, 0, parent, "", world.guid(child), "", ""));
        assertThrows(
                IllegalArgumentException.class,
                () -> world.set(child, new EntityAttributes("child", true, 0, child, "", "", "", "")));
    }

    @Test
    void anUnregisteredTraitSaysHowToRegisterIt() {
        World bare = new World(TraitRegistry.of(CoreTraits.ALL));

        assertThat(assertThrows(ProblemException.class, () -> bare.spawn(new Health(1))))
                .hasMessageThat()
                .contains("traits(GameTraits.ALL)");
        assertThat(bare.size()).isEqualTo(0);
    }
}
