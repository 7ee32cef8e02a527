package dev.diorama.adventure;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Fallback;
import dev.diorama.annotations.FormerName;
import dev.diorama.annotations.NotEntityId;
import dev.diorama.annotations.OnDestroy;
import dev.diorama.annotations.Rgb;
import dev.diorama.annotations.SavedName;
import dev.diorama.annotations.Trait;
import dev.diorama.annotations.TraitModule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.joml.Quaternionf;
import org.joml.Vector2f;

/** The traits of a small action game. */
@TraitModule
public interface Adventure {
    // docs:begin trait-collections
    enum Item {
        POTION,
        ARROW,
        @Fallback
        JUNK
    }

    sealed interface Plan {
        record Idle() implements Plan {}

        @SavedName("hunt")
        @FormerName("Chase")
        record Hunt(@EntityId long preyId, @Default("2") float speed) implements Plan {}
    }

    @Trait
    record Hero(Map<Item, Integer> items, Set<String> keys, Optional<Item> held, Plan plan, Vector2f facing) {}
    // docs:end trait-collections

    enum Mood {
        CALM,
        ANGRY
    }

    record Stack(Item item, int count) {}

    @Trait
    record Chest(
            List<Stack> stacks,
            Set<Item> kinds,
            Item lock,
            @Default("ANGRY") Mood mood,
            List<Plan> orders) {}

    @Trait
    @SuppressWarnings("ArrayRecordComponent") // A world copies it in and out.
    record Terrain(int[] heights, List<Vector2f> path, Quaternionf turn, UUID owner) {}

    @Trait
    record Threats(
            @EntityId Map<Long, Float> levels,
            @EntityId Set<Long> allies,
            @EntityId Optional<Long> boss) {}

    record Sack(String name, List<Item> items) {}

    @Trait
    record Mule(
            List<Sack> sacks,
            Set<Sack> spares,
            @EntityId Map<Item, Long> gear,
            @EntityId Map<Long, Item> owed) {}

    @Trait
    record Notes(Map<String, String> pages, @Rgb Map<Integer, String> inks) {}

    @Trait
    record Raw(long target, @NotEntityId("a random seed") long seed) {}

    // docs:begin trait-relations
    @Trait
    record Squad(@EntityId(onDestroy = OnDestroy.CLEAR) List<Long> memberIds) {}

    @Trait
    record Summoned(@EntityId(onDestroy = OnDestroy.DESTROY) long masterId) {}
    // docs:end trait-relations

    @Trait
    record Watching(
            @EntityId(onDestroy = OnDestroy.REMOVE_TRAIT) long targetId) {}

    @Trait
    record Grudges(
            @EntityId(onDestroy = OnDestroy.CLEAR) Map<Long, Integer> against,
            @EntityId(onDestroy = OnDestroy.CLEAR) long worstId) {}
}
