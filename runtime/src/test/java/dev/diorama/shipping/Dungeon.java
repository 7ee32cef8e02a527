package dev.diorama.shipping;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;
import dev.diorama.annotations.TraitModule;
import dev.diorama.trait.EntityStep;
import dev.diorama.trait.MigrationStep;
import dev.diorama.trait.TraitStep;
import java.util.List;
import java.util.Map;

/** The second release of a game. The first had {@code Health(hp, max, armor)}, no Armor, and a trait called Debug. */
@TraitModule
public interface Dungeon {
    @Trait
    record Door(boolean isOpen, @EntityId long keyId) {}

    @Trait
    record Health(float fraction) {}

    @Trait
    record Armor(int points) {}

    // docs:begin update-steps
    List<MigrationStep> STEPS = List.of(
            new TraitStep("Health", 1, health -> {
                health.setDouble("fraction", health.getDouble("hp", 100) / health.getDouble("max", 100));
                health.remove("hp");
                health.remove("max");
            }),
            new EntityStep(
                    Map.of("Health", 2, "Armor", 1), entity -> entity.move("Health", "armor", "Armor", "points")),
            new EntityStep(Map.of("Debug", 1), entity -> entity.remove("Debug")));
    // docs:end update-steps
}
