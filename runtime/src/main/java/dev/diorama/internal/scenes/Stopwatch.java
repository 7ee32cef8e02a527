package dev.diorama.internal.scenes;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.profile.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A {@link Profile} as the systems see it. */
public final class Stopwatch implements Profile {
    private static final double NANOS_PER_MILLI = 1e6;

    private static final class Tally {
        final String group;
        final String name;
        long total;
        long inFrame;
        long worst;

        Tally(String group, String name) {
            this.group = group;
            this.name = name;
        }
    }

    private final Storage storage;
    private final List<Stopwatch> running;
    private final Map<Object, Tally> tallies = new LinkedHashMap<>();
    private int frames;

    /** It is in {@code running} until it is closed. */
    public Stopwatch(Storage storage, List<Stopwatch> running) {
        this.storage = storage;
        this.running = running;
        running.add(this);
    }

    public void add(Object system, String group, String name, long nanos) {
        tallies.computeIfAbsent(system, unused -> new Tally(group, name)).inFrame += nanos;
    }

    public void endFrame() {
        frames++;
        for (Tally tally : tallies.values()) {
            tally.total += tally.inFrame;
            tally.worst = Math.max(tally.worst, tally.inFrame);
            tally.inFrame = 0;
        }
    }

    @Override
    public Reading read() {
        List<SystemTime> systems = new ArrayList<>();
        for (Tally tally : frames == 0 ? List.<Tally>of() : tallies.values()) {
            systems.add(new SystemTime(
                    tally.group, tally.name, tally.total / NANOS_PER_MILLI / frames, tally.worst / NANOS_PER_MILLI));
            tally.total = 0;
            tally.worst = 0;
        }
        // A system may read in the middle of a frame, whose times belong to the next reading.
        tallies.values().removeIf(tally -> tally.inFrame == 0);
        Reading reading = new Reading(frames, List.copyOf(systems), countTraits());
        frames = 0;
        return reading;
    }

    private SortedMap<String, Integer> countTraits() {
        SortedMap<String, Integer> counts = new TreeMap<>();
        for (int trait = 0; trait < storage.registry.types().size(); trait++) {
            int count = 0;
            for (Page page : storage.traits.pagesWith(trait)) {
                for (int word = 0; word < Page.WORDS; word++) {
                    count += Long.bitCount(page.present(trait, word));
                }
            }
            counts.put(storage.registry.types().get(trait).name(), count);
        }
        return Collections.unmodifiableSortedMap(counts);
    }

    @Override
    public void close() {
        running.remove(this);
    }
}
