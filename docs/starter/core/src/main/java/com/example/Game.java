package com.example;

import dev.diorama.annotations.*;

@TraitModule
public interface Game {
    @Trait(singleton = true)
    record Player(@AssetRef("texture") String picture, @Default("4") float speed) {}

    /** Leads to the object called {@code arrival} in another level. */
    @Trait
    record Door(@AssetRef("scene") String level, String arrival) {}
}
