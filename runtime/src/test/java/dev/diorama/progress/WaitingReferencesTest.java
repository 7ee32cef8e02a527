package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Chase;
import dev.diorama.testgame.ChaseRef;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Route;
import dev.diorama.world.Filter;
import dev.diorama.world.Query;
import dev.diorama.world.World;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WaitingReferencesTest extends RunningGame {
    @BeforeEach
    void enterTown() {
        game.scene(
                "town",
                entity(
                        "hero",
                        "'Aim':{'targetId':'wolf'},'Route':{'stops':[{'placeId':'wolf'},{'placeId':'bear'},{'placeId':''},{'placeId':'elk'}]}"));
        game.scene("wood", entity("wolf", "'Health':{}"), entity("bear", ""), entity("elk", ""));
        scenes.loadNow("town");
    }

    private List<Route.Stop> stops() {
        return world.get(the("hero"), Route.class).stops();
    }

    @Test
    void eachTargetHasAHandleOfItsOwnThatIsNotAlive() {
        List<Long> handles = stops().stream().map(Route.Stop::placeId).toList();

        assertThat(handles).containsNoDuplicates();
        assertThat(handles.get(0)).isEqualTo(aimOf("hero"));
        assertThat(handles.stream().map(world::isWaiting).toList())
                .containsExactly(true, true, false, true)
                .inOrder();
        assertThat(handles.stream().anyMatch(world::isAlive)).isFalse();
        assertThat(world.destroy(aimOf("hero")) || world.has(aimOf("hero"), Health.class))
                .isFalse();
        assertThrows(IllegalArgumentException.class, () -> world.set(the("hero"), new Aim(-1, 0)));
        assertThrows(IllegalArgumentException.class, () -> world.set(the("hero"), new Aim(Long.MIN_VALUE, 0)));
    }

    @Test
    void aListMayBeEditedInAnyWayAndNoneMeansNone() {
        world.set(the("hero"), new Route(List.of(stops().get(3), stops().get(2), stops().get(1), stops().get(3))));
        world.set(the("hero"), new Aim(World.NONE, 0));
        add("wood", REMEMBER);

        assertThat(stops().stream().map(Route.Stop::placeId).toList())
                .containsExactly(the("elk"), World.NONE, the("bear"), the("elk"))
                .inOrder();
        assertThat(aimOf("hero")).isEqualTo(World.NONE);
    }

    @Test
    void aHandleThatWasKeptNamesItsTargetBeforeAndAfterThatArrives() {
        long wolf = aimOf("hero");
        scenes.loadNow("wood");
        long hunter = world.spawn(new Aim(wolf, 0), new Route(List.of(new Route.Stop(wolf, 0))));
        assertThat(world.get(hunter, Aim.class).targetId()).isEqualTo(the("wolf"));
        assertThat(world.get(hunter, Route.class).stops().get(0).placeId()).isEqualTo(the("wolf"));

        scenes.loadNow("town");
        world.setGuid(world.spawn(new Aim(wolf, 0)), "dog");
        save();
        resume();
        add("wood", REMEMBER);
        assertThat(aimOf("dog")).isEqualTo(the("wolf"));
    }

    @Test
    void writingOneWhereItStripsTakesTheTraitAfterTheSystem() {
        world.set(the("hero"), new Chase(World.NONE, 1));
        ChaseRef.of(world, the("hero")).preyId(aimOf("hero")).pace(7);
        scenes.update(0);
        assertThat(world.has(the("hero"), Chase.class)).isFalse();

        add("wood", REMEMBER);
        assertThat(world.get(the("hero"), Chase.class)).isEqualTo(new Chase(the("wolf"), 7));
    }

    @Test
    void losingATargetIsAChangeOfJustThoseWhoHadIt() {
        world.spawn(new Aim(the("hero"), 0));
        add("wood", REMEMBER);
        Query changed = world.query(Filter.all().changed(Aim.class));
        changed.toArray();
        unload("wood");

        assertThat(changed.toArray()).asList().containsExactly(the("hero"));
    }
}
