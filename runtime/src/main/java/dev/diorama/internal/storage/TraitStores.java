package dev.diorama.internal.storage;

import dev.diorama.spi.Columns;
import dev.diorama.spi.TraitType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way from a trait's class or index to its columns in each page. A superclass, so that it takes no extra hop. */
public abstract class TraitStores {
    private static final int LARGEST_TABLE = 1 << 16;

    final Storage storage;
    final TraitStore[] stores;

    /** Open-addressed by class, since every access by class comes through here. */
    private @Nullable TraitStore[] byClass;

    TraitStores(Storage storage) {
        List<TraitType<?>> types = storage.registry.types();
        this.storage = storage;
        stores = new TraitStore[types.size()];
        Arrays.setAll(stores, trait -> new TraitStore(types.get(trait), trait));
        byClass = new TraitStore[Integer.highestOneBit(types.size() + 1) * 16];
        for (TraitStore store : stores) {
            byClass[probe(store.key)] = store;
        }
    }

    /** Grows the table of classes until none collides, so that no trait is slower by the luck of a run. */
    public void avoidCollisions() {
        while (byClass.length < LARGEST_TABLE && Arrays.stream(stores).anyMatch(this::isDisplaced)) {
            byClass = new TraitStore[2 * byClass.length];
            for (TraitStore store : stores) {
                byClass[probe(store.key)] = store;
            }
        }
    }

    private boolean isDisplaced(TraitStore store) {
        return byClass[System.identityHashCode(store.key) & (byClass.length - 1)] != store;
    }

    public TraitStore store(int trait) {
        return stores[trait];
    }

    /** The store of a trait, which must be registered. */
    public TraitStore storeOf(Class<?> trait) {
        return storeOf(trait, System.identityHashCode(trait));
    }

    /** The same for a caller that has the class's identity hash at hand. */
    public TraitStore storeOf(Class<?> trait, int hash) {
        TraitStore store = byClass[hash & (byClass.length - 1)];
        return store != null && store.key == trait ? store : storeAfterCollision(trait);
    }

    private TraitStore storeAfterCollision(Class<?> trait) {
        TraitStore store = byClass[probe(trait)];
        return store != null ? store : stores[storage.registry.indexOf(trait)];
    }

    private int probe(Class<?> trait) {
        int at = System.identityHashCode(trait) & (byClass.length - 1);
        for (TraitStore store = byClass[at]; store != null && store.key != trait; store = byClass[at]) {
            at = (at + 1) & (byClass.length - 1);
        }
        return at;
    }

    void list(int trait, int page, @Nullable Columns<?> columns) {
        stores[trait].list(page, columns);
    }

    /** Lists what another table does for a range of pages. */
    void listAll(TraitStores other, int first, int end) {
        for (TraitStore store : stores) {
            store.listAll(other.stores[store.index], first, end);
        }
    }

    void unlist(int first, int end) {
        for (TraitStore store : stores) {
            store.unlist(first, end);
        }
    }

    /** By page number, with gaps. Not a copy. */
    public @Nullable Columns<?>[] columnsByPage(int trait) {
        return stores[trait].byPage;
    }

    /** The pages that have columns for a trait. */
    public List<Page> pagesWith(int trait) {
        List<Page> found = new ArrayList<>();
        Columns<?>[] listed = columnsByPage(trait);
        for (int index = 0; index < listed.length; index++) {
            if (listed[index] != null) {
                found.add(storage.pageAt(index << Page.SHIFT));
            }
        }
        return found;
    }

    void unlistAll() {
        for (TraitStore store : stores) {
            store.unlistAll();
        }
    }
}
