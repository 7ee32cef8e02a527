package dev.diorama.testgame;

import dev.diorama.annotations.Trait;
import java.util.List;

@Trait
public record Pouch(Coin best, List<Coin> coins, Size size) {
    public enum Coin {
        COPPER,
        GOLD
    }

    public record Size(int width, int depth) {}
}
