package game;

import dev.diorama.annotations.Trait;
import dev.diorama.annotations.TraitModule;

@TraitModule
public interface Game {
    @Trait
    record Speed(float x) {}
}
