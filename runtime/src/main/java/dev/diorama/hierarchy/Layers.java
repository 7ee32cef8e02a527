package dev.diorama.hierarchy;

import java.util.HashSet;
import java.util.List;

/**
 * A game's layers, at most 32. Entities hold a layer's name, so reordering this list changes no saved file.
 *
 * @param names the name of each bit of a mask
 */
public record Layers(List<String> names) {
    /** Refuses more than 32 names, or one given twice. */
    public Layers {
        names = List.copyOf(names);
        if (names.size() > Integer.SIZE || new HashSet<>(names).size() < names.size()) {
            throw new IllegalArgumentException("Layers need at most 32 names, each given once, not " + names + ".");
        }
    }

    /** Layers with these names. The empty name, if given, stands for entities that name no layer. */
    public static Layers of(String... names) {
        return new Layers(List.of(names));
    }

    /** The layer's bit number, or -1 if there is no such layer. */
    public int indexOf(String name) {
        return names.indexOf(name);
    }

    /** The mask of these layers, which must all exist. */
    public LayerMask mask(String... layers) {
        LayerMask mask = new LayerMask(this, 0);
        for (String layer : layers) {
            mask = mask.with(layer);
        }
        return mask;
    }

    /** The mask of every layer. */
    public LayerMask everything() {
        return mask(names.toArray(new String[0]));
    }

    int bit(String name) {
        if (!names.contains(name)) {
            throw new IllegalArgumentException("There is no layer \"" + name + "\" among " + names + ".");
        }
        return 1 << indexOf(name);
    }
}
