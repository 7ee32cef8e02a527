package dev.diorama.hierarchy;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A set of layers.
 *
 * @param bits one per layer, as a physics engine's filter wants them
 */
public record LayerMask(Layers layers, int bits) {
    /** Whether the layer of this name is in the set. A name that the game does not know is in none. */
    public boolean has(String layer) {
        int index = layers.indexOf(layer);
        return index >= 0 && (bits & 1 << index) != 0;
    }

    /** This set and one more layer. */
    public LayerMask with(String layer) {
        return new LayerMask(layers, bits | layers.bit(layer));
    }

    /** This set less one layer. */
    public LayerMask without(String layer) {
        return new LayerMask(layers, bits & ~layers.bit(layer));
    }

    /** Whether some layer is in both. */
    public boolean intersects(LayerMask other) {
        return (bits & other.bits) != 0;
    }

    /** The layers by name, which is how a trait should save a mask. */
    public List<String> names() {
        return layers.names().stream().filter(this::has).collect(Collectors.toList());
    }
}
