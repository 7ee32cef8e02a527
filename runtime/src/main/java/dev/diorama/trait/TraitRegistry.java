package dev.diorama.trait;

import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.TraitType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The traits that a world knows, numbered in the order of their saved names. Immutable. */
public final class TraitRegistry {
    private final List<TraitType<?>> types;
    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<Class<?>, Integer> byClass = new HashMap<>();

    private TraitRegistry(Map<TraitType<?>, String> modules) {
        List<TraitType<?>> sorted = new ArrayList<>(modules.keySet());
        sorted.sort(Comparator.comparing(TraitType::name));
        types = List.copyOf(sorted);

        for (int index = 0; index < types.size(); index++) {
            TraitType<?> type = types.get(index);
            claim(type.name(), index, modules);
            for (String former : type.formerNames()) {
                claim(former, index, modules);
            }
            byClass.put(type.valueClass(), index);
        }
        types.forEach(type -> type.requires().forEach(this::indexOf));
    }

    /** Registers modules, such as {@code CoreTraits.ALL} and {@code GameTraits.ALL}. Two traits may not share a name. */
    public static TraitRegistry of(TraitSet... sets) {
        return of(List.of(sets));
    }

    /** Registers modules. One that is given twice counts once. */
    public static TraitRegistry of(List<TraitSet> sets) {
        Map<TraitType<?>, String> modules = new HashMap<>();
        sets.forEach(set -> set.types().forEach(type -> modules.put(type, set.module())));
        return new TraitRegistry(modules);
    }

    /** Every trait, in index order. */
    public List<TraitType<?>> types() {
        return types;
    }

    /** The index of the trait with this current or former saved name, or -1. */
    public int indexOf(String name) {
        Integer index = byName.get(name);
        return index == null ? -1 : index;
    }

    /** The index of a trait, which must be registered. */
    public int indexOf(Class<?> trait) {
        Integer index = byClass.get(trait);
        if (index == null) {
            throw new ProblemException(
                    "unregistered-trait",
                    Place.NOWHERE,
                    trait.getName()
                            + (trait.getName().startsWith("dev.diorama.core.")
                                    ? " is a built-in trait, which this registry lacks. Make the world with World.of(GameTraits.ALL), or register CoreTraits.ALL too."
                                    : " is not a registered trait. Mark the record @Trait and register its module, as in SceneManager.builder(...).traits(GameTraits.ALL)."));
        }
        return index;
    }

    private void claim(String name, int index, Map<TraitType<?>, String> modules) {
        Integer earlier = byName.put(name, index);
        if (earlier != null && earlier != index) {
            throw new ProblemException(
                    "duplicate-trait",
                    Place.NOWHERE,
                    "The modules " + modules.get(types.get(earlier)) + " and " + modules.get(types.get(index))
                            + " both save a trait as \"" + name + "\". Give one another name with @Trait(name = ...).");
        }
    }
}
