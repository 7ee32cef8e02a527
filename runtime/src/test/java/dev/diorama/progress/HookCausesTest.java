package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.row;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Transform;
import dev.diorama.scene.Placement;
import dev.diorama.scene.Snapshot;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Rigid;
import dev.diorama.testgame.Speed;
import dev.diorama.world.HookCause;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Why hooks run, and in what order, by every way that an entity comes and goes. */
class HookCausesTest extends RunningGame {
    private final List<String> log = new ArrayList<>();

    @BeforeEach
    void writeProject() {
        String traits = "'Transform':{},'Rigid':{},'Speed':{},'Health':{}";
        game.scene("town", entity("crate", traits));
        game.scene("cave");
        game.prefab("crate", row(1, 0, "crate", traits));
    }

    private String take() {
        String taken = String.join(" ", log);
        log.clear();
        return taken;
    }

    private void watch(Class<? extends Record> trait, Supplier<Object> word) {
        world.onAdd(trait, entity -> log.add("+" + word.get()));
        world.onRemove(trait, (entity, old) -> log.add("-" + word.get()));
    }

    @Test
    void aHookCanAskWhyItRuns() {
        watch(Health.class, world::hookCause);
        scenes.loadNow("town", REMEMBER);
        Snapshot checkpoint = scenes.snapshots().take();
        long crate = the("crate");
        world.set(crate, new Health(1));
        world.remove(crate, Health.class);
        world.spawn(fresh -> {
            world.add(crate, Health.class);
            world.set(fresh, new Health(1));
            world.set(fresh, new Health(2));
        });
        world.destroy(crate);
        assertThat(take()).isEqualTo("+LOADED -REPLACED +REPLACED -REMOVED +ADDED +SPAWNED -DESTROYED");

        scenes.snapshots().apply(checkpoint);
        scenes.loadNow("cave");
        scenes.loadNow("town");
        save();
        scenes.await(saves.load("slot"));
        assertThat(take()).isEqualTo("-RESTORED +RESTORED -UNLOADED +RESTORED -UNLOADED +RESTORED");

        graph.duplicate(scenes.await(scenes.prefabs().instantiate("crate", Placement.asAuthored())));
        assertThat(take()).isEqualTo("+SPAWNED +DUPLICATED");
        assertThrows(IllegalStateException.class, world::hookCause);
    }

    @Test
    void aChildIsMadeOnceAndLootDropsOnlyOnDeath() {
        // docs:begin world-hook-causes
        world.onAdd(Health.class, entity -> {
            if (world.hookCause() == HookCause.SPAWNED || world.hookCause() == HookCause.LOADED) {
                world.spawnChild(entity, EntityAttributes.named("health bar"));
            }
        });
        world.onRemove(Health.class, (entity, old) -> {
            if (world.hookCause() == HookCause.DESTROYED) {
                world.spawn(EntityAttributes.named("loot"));
            }
        });
        // docs:end world-hook-causes
        scenes.loadNow("town", REMEMBER);
        scenes.loadNow("cave");
        assertThat(present()).isEmpty();
        scenes.loadNow("town");
        save();
        scenes.await(saves.load("slot"));
        assertThat(present()).hasSize(2);

        world.destroy(the("crate"));
        assertThat(present()).containsExactly(world.guid(graph.findByName("loot")));
    }

    @Test
    void theCauseIsTheHooksOwnAgainAfterANestedOne() {
        watch(Speed.class, world::hookCause);
        world.onRemove(Health.class, (entity, old) -> {
            world.spawn(new Speed(0, 0));
            log.add("then " + world.hookCause());
        });
        world.destroy(world.spawn(new Health(1)));

        assertThat(take()).isEqualTo("+SPAWNED then DESTROYED");
    }

    @Test
    void theOrderIsThatOfRegistrationWithRequiredTraitsOutermost() {
        watch(Speed.class, () -> "a");
        watch(Rigid.class, () -> "rigid");
        watch(Health.class, () -> "b");
        watch(Transform.class, () -> "transform");
        watch(Speed.class, () -> "c");
        String life = "+a +b +transform +rigid +c -a -rigid -b -transform -c";

        world.destroy(world.spawn(new Rigid(1, null), new Health(1), new Speed(0, 0)));
        assertThat(take()).isEqualTo(life);
        world.destroy(scenes.await(scenes.prefabs().instantiate("crate", Placement.asAuthored())));
        assertThat(take()).isEqualTo(life);
        scenes.loadNow("town");
        Snapshot snapshot = scenes.snapshots().take();
        world.destroy(the("crate"));
        assertThat(take()).isEqualTo(life);
        scenes.snapshots().apply(snapshot);
        scenes.loadNow("cave");
        assertThat(take()).isEqualTo(life);
    }

    @Test
    void aTraitThatAHookAddsStillComesAfterWhatItRequires() {
        world.onAdd(Health.class, entity -> world.add(entity, Rigid.class));
        watch(Transform.class, () -> "transform");
        watch(Rigid.class, () -> "rigid");
        world.spawn(new Health(1), Transform.at(0, 0, 0));

        assertThat(take()).isEqualTo("+transform +rigid");
    }

    @ParameterizedTest
    @ValueSource(strings = {"destroy", "remove", "replace", "switch off", "spawn"})
    void aCascadeOfAnyLengthCompletes(String step) {
        int links = 20_000;
        int[] reached = {0};
        long last = World.NONE;
        for (int link = 0; link < links; link++) {
            last = world.spawn(new Aim(last, 0));
        }
        LongConsumer pull = link -> {
            if (reached[0]++ < links) {
                switch (step) {
                    case "destroy" -> world.destroy(link);
                    case "remove" -> world.remove(link, Aim.class);
                    case "replace" -> world.set(link, new Aim(World.NONE, 1));
                    case "switch off" -> world.setActive(link, false);
                    default -> world.spawn(new Health(0));
                }
            }
        };
        world.onRemove(Aim.class, (link, old) -> pull.accept(old.targetId()));
        world.onActivation(
                Aim.class,
                (link, active) -> pull.accept(world.get(link, Aim.class).targetId()));
        world.onAdd(Health.class, pull);
        pull.accept(last);

        assertThat(reached[0]).isEqualTo(links + 1);
        assertThat(game.problems).isEmpty();
        assertThat(world.size()).isEqualTo(step.equals("destroy") ? 0 : step.equals("spawn") ? 2 * links : links);
    }
}
