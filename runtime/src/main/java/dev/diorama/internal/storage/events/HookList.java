package dev.diorama.internal.storage.events;

import dev.diorama.internal.storage.Requirements;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The hooks of one event, in the order that they run: that of registration, except that a trait's hooks move so as to
 * be inside those of the traits that it requires. Only the dependent ones move, which leaves the order exact for an
 * entity that has a required trait alone.
 */
public final class HookList {
    /** A registration. */
    static final class Entry {
        final int trait;
        final Hooks.Hook hook;
        boolean cancelled;

        Entry(int trait, Hooks.Hook hook) {
            this.trait = trait;
            this.hook = hook;
        }
    }

    /** A hook's turn, and whether it is the first or the last of its trait's. */
    record Step(Entry entry, boolean first, boolean last) {}

    private final Requirements requirements;
    private final boolean requiredFirst;
    private final List<Entry> registered = new ArrayList<>();

    private final Entry[][] byTrait;
    private Step @Nullable [] steps;
    private boolean any;

    HookList(Requirements requirements, int traitCount, boolean requiredFirst) {
        this.requirements = requirements;
        this.requiredFirst = requiredFirst;
        this.byTrait = new Entry[traitCount][];
        Arrays.fill(byTrait, new Entry[0]);
    }

    public boolean any() {
        return any;
    }

    boolean any(int trait) {
        return byTrait[trait].length > 0;
    }

    /** One trait's hooks, in order. Never changed, so hooks may come and go while it is walked. */
    Entry[] of(int trait) {
        return byTrait[trait];
    }

    /** Registers a hook, and gives what unregisters it. */
    Runnable add(int trait, Hooks.Hook hook) {
        Entry entry = new Entry(trait, hook);
        registered.add(entry);
        relist(trait, hooks -> hooks.add(entry));
        return () -> {
            if (registered.remove(entry)) {
                entry.cancelled = true;
                relist(trait, hooks -> hooks.remove(entry));
            }
        };
    }

    private void relist(int trait, Consumer<List<Entry>> change) {
        List<Entry> hooks = new ArrayList<>(Arrays.asList(byTrait[trait]));
        change.accept(hooks);
        byTrait[trait] = hooks.toArray(new Entry[0]);
        any = !registered.isEmpty();
        steps = null;
    }

    /** Never changed, so hooks may come and go while it is walked. */
    Step[] steps() {
        if (steps == null) {
            List<Entry> ordered = order();
            int[] seen = new int[byTrait.length];
            steps = new Step[ordered.size()];
            for (int at = 0; at < steps.length; at++) {
                int trait = ordered.get(at).trait;
                steps[at] = new Step(ordered.get(at), ++seen[trait] == 1, seen[trait] == byTrait[trait].length);
            }
        }
        return steps;
    }

    /** The order for removal is the order for adding, worked out from the other end. */
    private List<Entry> order() {
        List<Entry> unplaced = new ArrayList<>(registered);
        if (!requiredFirst) {
            Collections.reverse(unplaced);
        }
        int[] unplacedCounts =
                Arrays.stream(byTrait).mapToInt(hooks -> hooks.length).toArray();
        List<Entry> ordered = new ArrayList<>();
        while (!unplaced.isEmpty()) {
            int next = 0;
            while (Arrays.stream(requirements.foundations(unplaced.get(next).trait))
                    .anyMatch(required -> unplacedCounts[required] > 0)) {
                next++;
            }
            unplacedCounts[unplaced.get(next).trait]--;
            ordered.add(unplaced.remove(next));
        }
        if (!requiredFirst) {
            Collections.reverse(ordered);
        }
        return ordered;
    }
}
