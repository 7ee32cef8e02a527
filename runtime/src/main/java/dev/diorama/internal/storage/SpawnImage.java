package dev.diorama.internal.storage;

import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that decides which handle the next entity gets, besides the pages that are in the world. */
public final class SpawnImage {
    private static final long[] NO_ROWS = Bits.create();

    private final Storage storage;
    private final BitSet resting = new BitSet();

    /** By page number, for the resting ones. */
    private int[][] restingGenerations = {};

    private final List<Lane> lanes = new ArrayList<>();
    private final List<@Nullable Page> currentPages = new ArrayList<>();
    private final List<@Nullable Lane> lanesOfKinds = new ArrayList<>();
    private final List<Page> unswept = new ArrayList<>();

    /** The counts and words of all parts, in the order that they are taken. */
    private final LongList numbers = new LongList();

    private int position;

    public SpawnImage(Storage storage) {
        this.storage = storage;
    }

    /** Copies a list without the array that {@code addAll} would make. */
    public static <T extends @Nullable Object> void copy(List<T> from, List<T> to) {
        to.clear();
        for (int at = 0; at < from.size(); at++) {
            to.add(from.get(at));
        }
    }

    public void take() {
        Reclaimer reclaimer = storage.reclaimer;
        resting.clear();
        resting.or(reclaimer.resting);
        if (restingGenerations.length < resting.length()) {
            restingGenerations = new int[resting.length()][0];
        }
        for (int index = resting.nextSetBit(0); index >= 0; index = resting.nextSetBit(index + 1)) {
            restingGenerations[index] =
                    PageImage.copy(storage.allocator.generations(index, 0), restingGenerations[index]);
        }
        numbers.truncate(0);
        numbers.add(storage.size);
        numbers.add(storage.spawner.nextOrder);
        numbers.add(reclaimer.lastPatrolled);
        numbers.add(reclaimer.due ? 1 : 0);
        put(reclaimer.suspects);
        put(storage.traits.singletons);
        copy(storage.unswept, unswept);
        copy(storage.slots.lanes, lanes);
        currentPages.clear();
        for (int at = 0; at < lanes.size(); at++) {
            currentPages.add(lanes.get(at).current);
            put(lanes.get(at).roomy);
        }
        lanesOfKinds.clear();
        for (int at = 0; at < storage.spawner.allKinds.size(); at++) {
            lanesOfKinds.add(storage.spawner.allKinds.get(at).lane);
            numbers.add(storage.spawner.allKinds.get(at).spawns);
        }
    }

    private void put(long[] words) {
        numbers.add(words.length);
        for (long word : words) {
            numbers.add(word);
        }
    }

    private long next() {
        return numbers.get(position++);
    }

    private void fill(long[] words) {
        long length = next();
        for (int at = 0; at < words.length; at++) {
            words[at] = at < length ? next() : 0;
        }
    }

    /** Takes every page out of the world but these, and brings back those of them that have left. */
    public void restorePages(BitSet wanted) {
        Reclaimer reclaimer = storage.reclaimer;
        for (int index = storage.numbers.nextSetBit(0); index >= 0; index = storage.numbers.nextSetBit(index + 1)) {
            if (!wanted.get(index)) {
                empty(storage.pageAt(index << Page.SHIFT));
            }
        }
        for (int index = wanted.nextSetBit(0); index >= 0; index = wanted.nextSetBit(index + 1)) {
            if (!storage.numbers.get(index)) {
                storage.attach(reclaimer.wake(index, Long.SIZE));
            }
        }
        reclaimer.resting.or(reclaimer.undone);
        reclaimer.undone.clear();
        for (int index = reclaimer.resting.nextSetBit(0); index >= 0; index = reclaimer.resting.nextSetBit(index + 1)) {
            int[] generations = resting.get(index)
                    ? restingGenerations[index]
                    : Objects.requireNonNull(reclaimer.firstGenerations.get(index));
            PageImage.putBack(generations, storage.allocator.generations(index, 0));
            reclaimer.undone.set(index, !resting.get(index));
        }
        reclaimer.resting.andNot(reclaimer.undone);
    }

    private void empty(Page page) {
        PageImage.wipeAllBut(page, NO_ROWS);
        Arrays.fill(page.alive, 0);
        Arrays.fill(page.held, 0);
        page.aliveCount = 0;
        page.unswept = null;
        page.structure++;
        storage.reclaimer.rest(page);
    }

    /** Follows the pages' own restoring. */
    public void restoreRest() {
        position = 0;
        storage.size = (int) next();
        storage.spawner.nextOrder = next();
        storage.reclaimer.lastPatrolled = (int) next();
        storage.reclaimer.due = next() != 0;
        fill(storage.reclaimer.suspects);
        fill(storage.traits.singletons);
        copy(unswept, storage.unswept);
        copy(lanes, storage.slots.lanes);
        for (int at = 0; at < lanes.size(); at++) {
            lanes.get(at).current = currentPages.get(at);
            fill(lanes.get(at).roomy);
        }
        for (int at = 0; at < storage.spawner.allKinds.size(); at++) {
            Kind kind = storage.spawner.allKinds.get(at);
            kind.lane = at < lanesOfKinds.size() ? lanesOfKinds.get(at) : null;
            kind.spawns = at < lanesOfKinds.size() ? (int) next() : 0;
        }
    }
}
