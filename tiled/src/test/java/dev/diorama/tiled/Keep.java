package dev.diorama.tiled;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Default;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Rgb;
import dev.diorama.annotations.Trait;
import dev.diorama.annotations.TraitModule;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A small game to draw maps for. */
@TraitModule
interface Keep {
    enum Metal {
        IRON,
        GOLD
    }

    record Stop(@EntityId long placeId, @Default("2") float seconds) {}

    @Trait
    record Door(
            @AssetRef("scene") String level,
            @EntityId long keyId,
            Metal metal,
            @Rgb int tint,
            @AssetRef("texture") String picture) {}

    @Trait
    record Health(@Default("10") int points, @Default("10") int most) {}

    @Trait
    record Route(
            List<Stop> stops,
            Map<String, Integer> loot,
            @EntityId Optional<Long> leaderId) {}

    @Trait
    record Solid() {}
}
