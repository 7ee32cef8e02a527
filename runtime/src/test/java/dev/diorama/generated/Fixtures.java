package dev.diorama.generated;

import dev.diorama.annotations.TraitModule;
import dev.diorama.core.CoreTraits;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.world.World;

/** The module of the traits that these tests declare. */
@TraitModule
final class Fixtures {
    private Fixtures() {}

    static World newWorld() {
        return new World(TraitRegistry.of(CoreTraits.ALL, FixturesTraits.ALL));
    }
}
