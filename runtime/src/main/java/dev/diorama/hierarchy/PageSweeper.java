package dev.diorama.hierarchy;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import java.util.Arrays;

/**
 * Recomputes world matrices in storage order, which streams through memory and has no branch to mispredict. That is
 * right for every row whose parent came before it; the caller walks the others afterwards. Each thread needs its own.
 */
final class PageSweeper {
    private final Storage storage;
    private final int transform;
    private final int[] rows = new int[Page.ROWS + 1];

    PageSweeper(Storage storage, int transform) {
        this.storage = storage;
        this.transform = transform;
    }

    /** Whether a sweep that began at {@code firstPage} has finished with a row's frame by the time that it gets there. */
    static boolean isInOrder(int frame, Page page, int firstPage) {
        return frame >>> Page.SHIFT >= firstPage && frame >>> Page.SHIFT < page.index;
    }

    static boolean wasSwept(Storage storage, int slot) {
        PosePage poses = PosePage.of(storage.pageAt(slot));
        return poses.anySwept && poses.swept[Page.row(slot)] != 0;
    }

    void sweep(Page page, int firstPage) {
        PosePage poses = PosePage.of(page);
        long seededWords = seed(page, poses, firstPage);
        int count = 0;
        int lastStale = -1;
        for (int word = 0; seededWords != 0 && word < Page.WORDS; word++) {
            boolean isSeeded = (seededWords >>> word & 1) != 0;
            int before = count;
            if (isSeeded || lastStale >= poses.earliestNear[word]) {
                count = spread(poses, word, count);
            }
            if (isSeeded || count > before) {
                lastStale = word << 6 | 63;
            }
        }
        multiply(poses, count);
    }

    /** Marks the rows that are stale whatever their near frames are, and gives one bit for each word that has any. */
    private long seed(Page page, PosePage poses, int firstPage) {
        long seededWords = 0;
        for (int word = 0; word < Page.WORDS; word++) {
            long present = page.present(transform, word);
            long seeds = poses.dirty[word] & present;
            for (long far = poses.far[word] & present & ~seeds; far != 0; far &= far - 1) {
                int frame = poses.frames[Bits.lowest(word, far)];
                if (isInOrder(frame, page, firstPage) && wasSwept(storage, frame)) {
                    seeds |= far & -far;
                }
            }
            seededWords |= seeds != 0 ? 1L << word : 0;
            if (seeds != 0 && !poses.anySwept) {
                Arrays.fill(poses.swept, (byte) 0);
                poses.anySwept = true;
            }
            if (seeds == -1L) {
                Arrays.fill(poses.swept, word << 6, (word + 1) << 6, (byte) 1);
            } else {
                for (; seeds != 0; seeds &= seeds - 1) {
                    poses.swept[Bits.lowest(word, seeds)] = 1;
                }
            }
        }
        return seededWords;
    }

    /** Lists those of a word's seeds and descendants of seeds that have a frame. */
    private int spread(PosePage poses, int word, int listed) {
        byte[] swept = poses.swept;
        char[] near = poses.near;
        int[] list = rows;
        int count = listed;
        for (long framed = poses.framed[word]; framed != 0; framed &= framed - 1) {
            int row = Bits.lowest(word, framed);
            int stale = swept[row] | swept[near[row]];
            swept[row] = (byte) stale;
            list[count] = row;
            count += stale;
        }
        return count;
    }

    private void multiply(PosePage poses, int count) {
        float[] local = poses.local;
        float[] world = poses.world;
        char[] near = poses.near;
        for (int at = 0; at < count; at++) {
            int row = rows[at];
            if (near[row] != poses.notNear) {
                Affine.multiply(
                        world, near[row] * PosePage.FLOATS, local, row * PosePage.FLOATS, world, row * PosePage.FLOATS);
            } else {
                Transforms.place(storage, poses, row);
            }
        }
    }
}
