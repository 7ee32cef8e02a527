package dev.diorama.trait;

import dev.diorama.spi.TraitType;
import java.util.List;

/**
 * The traits of one {@code @TraitModule}, such as {@code GameTraits.ALL}.
 *
 * @param module the module's name
 */
public record TraitSet(String module, List<TraitType<?>> types) {
    /** Copies the list. */
    public TraitSet {
        types = List.copyOf(types);
    }
}
