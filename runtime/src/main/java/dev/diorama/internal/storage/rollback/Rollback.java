package dev.diorama.internal.storage.rollback;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.PageImage;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.TraitTable;
import dev.diorama.internal.storage.identity.RowGuids;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.spi.Columns;
import dev.diorama.spi.RowFlags;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Works out how a world differs from an image, and tells the hooks and the caches, which no image holds. */
public final class Rollback {
    /** A remove hook that spawns its own kind would otherwise never let the restoring begin. */
    private static final int MOST_ROUNDS = 16;

    private final Storage storage;
    private final int transform;
    private final long[] survivors = Bits.create();

    /** Slots, and pairs of a slot and a trait. */
    private final LongList revived = new LongList();

    private final LongList renamed = new LongList();
    private final LongList flipped = new LongList();
    private final LongList gained = new LongList();

    /** Pairs of an entity and a trait, or -1 for all of it. */
    private final LongList losses = new LongList();

    public Rollback(Storage storage) {
        this.storage = storage;
        transform = storage.registry.indexOf("Transform");
    }

    /** Takes away what the image lacks and a hook must hear of, by the usual means. The copy does the rest. */
    void runRemoveHooks(WorldImage image) {
        for (int round = 0; round < MOST_ROUNDS && storage.hooks.watchDestruction() && findLosses(image); round++) {
            for (int at = 0; at < losses.size(); at += 2) {
                if (losses.get(at + 1) < 0) {
                    spareChildren(image, losses.get(at));
                }
            }
            for (int at = 0; at < losses.size(); at += 2) {
                if (losses.get(at + 1) < 0) {
                    storage.destroy(losses.get(at), HookCause.RESTORED);
                } else if (storage.traits.has(losses.get(at), (int) losses.get(at + 1))) {
                    evictLost(image, losses.get(at));
                }
            }
        }
    }

    private boolean findLosses(WorldImage image) {
        losses.truncate(0);
        for (int index = storage.numbers.nextSetBit(0); index >= 0; index = storage.numbers.nextSetBit(index + 1)) {
            Page page = storage.pageAt(index << Page.SHIFT);
            image.findSurvivors(index, survivors);
            for (int word = 0; word < Page.WORDS; word++) {
                addLosses(page, word, page.alive[word] & ~survivors[word], -1);
            }
            for (int trait = 0; image.numbers.get(index) && trait < page.columns.length; trait++) {
                for (int word = 0; storage.hooks.hasRemoveHook(trait) && word < Page.WORDS; word++) {
                    addLosses(
                            page,
                            word,
                            page.present(trait, word)
                                    & survivors[word]
                                    & ~image.page(index).present(trait, word),
                            trait);
                }
            }
        }
        return !losses.isEmpty();
    }

    private void addLosses(Page page, int word, long rows, int trait) {
        for (; rows != 0; rows &= rows - 1) {
            losses.add(page.entity(Bits.lowest(word, rows)));
            losses.add(trait);
        }
    }

    private void spareChildren(WorldImage image, long going) {
        for (int child = storage.parentLinks.firstChild((int) going), next; child != 0; child = next) {
            next = storage.parentLinks.nextSibling(child);
            if (image.numbers.get(child >>> Page.SHIFT)
                    && image.page(child >>> Page.SHIFT).has(storage.entityAt(child))) {
                storage.parentLinks.unlink(child);
                storage.changes.reparented(storage.pageAt(child), Page.row(child));
            }
        }
    }

    private void evictLost(WorldImage image, long entity) {
        Page page = storage.page(entity);
        List<Integer> lost = new ArrayList<>();
        for (int trait = 0; trait < page.columns.length; trait++) {
            if (page.has(trait, Page.row(entity))
                    && (image.page(page.index).present(trait, Page.row(entity) >>> 6) & (1L << entity)) == 0) {
                lost.add(trait);
            }
        }
        storage.traits.evictAll(entity, lost);
    }

    void restorePages(WorldImage world) {
        revived.truncate(0);
        renamed.truncate(0);
        flipped.truncate(0);
        gained.truncate(0);
        for (int index = world.numbers.nextSetBit(0); index >= 0; index = world.numbers.nextSetBit(index + 1)) {
            PageImage image = world.page(index);
            world.findSurvivors(index, survivors);
            compare(image);
            if (transform >= 0) {
                stalePoses(image);
            }
            image.restore(survivors);
            storage.relations.arrived(image.page);
            for (int row = image.page.anyWaiting ? Bits.next(image.page.waiting, 0) : -1;
                    row >= 0;
                    row = Bits.next(image.page.waiting, row + 1)) {
                storage.references.markWaiting(image.page.entity(row));
            }
        }
        for (int at = 0; at < renamed.size(); at++) {
            storage.guids.outliveScene(storage.entityAt((int) renamed.get(at)));
        }
        for (int at = 0; at < revived.size(); at++) {
            for (int child = storage.parentLinks.firstChild((int) revived.get(at));
                    child != 0;
                    child = storage.parentLinks.nextSibling(child)) {
                storage.changes.reparented(storage.pageAt(child), Page.row(child));
            }
        }
    }

    private void compare(PageImage image) {
        Page page = image.page;
        for (int word = 0; word < Page.WORDS; word++) {
            long returning = image.alive[word] & ~survivors[word];
            addSlots(revived, page, word, returning);
            addSlots(
                    renamed,
                    page,
                    word,
                    returning | RowGuids.differing(image.guids, page.guids, word, survivors[word]));
            addSlots(flipped, page, word, survivors[word] & (image.inactive[word] ^ page.inactive[word]));
        }
        for (int trait = 0; trait < page.columns.length; trait++) {
            for (int word = 0; storage.hooks.hearsAdding(trait) && word < Page.WORDS; word++) {
                for (long rows = image.present(trait, word) & ~(page.present(trait, word) & survivors[word]);
                        rows != 0;
                        rows &= rows - 1) {
                    gained.add(page.slot(Bits.lowest(word, rows)));
                    gained.add(trait);
                }
            }
        }
    }

    private static void addSlots(LongList slots, Page page, int word, long rows) {
        for (; rows != 0; rows &= rows - 1) {
            slots.add(page.slot(Bits.lowest(word, rows)));
        }
    }

    /** A page in which nothing has moved keeps its matrices. */
    private void stalePoses(PageImage image) {
        Page page = image.page;
        storage.changes.flushPoses(page);
        Columns<?> before = image.columns(transform);
        Columns<?> now = page.columns[transform];
        boolean anyMoved = before != null && now == null;
        for (int at = 0;
                before != null
                        && now != null
                        && !anyMoved
                        && at < now.type().columns().size();
                at++) {
            anyMoved = !Arrays.equals((float[]) before.array(at), (float[]) now.array(at));
        }
        boolean sameLinks = page.links == null ? image.links.length == 0 : Arrays.equals(page.links, image.links);
        for (int word = 0; word < Page.WORDS; word++) {
            long relinked = image.alive[word]
                    & (~survivors[word] | (image.present(transform, word) ^ page.present(transform, word)));
            for (long rows = sameLinks ? 0 : survivors[word]; rows != 0; rows &= rows - 1) {
                int row = Bits.lowest(word, rows);
                relinked |= image.parent(row) == storage.parentLinks.parent(page.slot(row)) ? 0 : rows & -rows;
            }
            storage.changes.stalePoses(
                    page, word, image.present(transform, word) & (anyMoved ? -1L : relinked), relinked);
        }
    }

    /** The caller holds the add hooks. */
    void queueHooks() {
        for (int at = 0; at < gained.size(); at += 2) {
            gained.set(at, storage.entityAt((int) gained.get(at)));
            storage.hooks.added(gained.get(at), (int) gained.get(at + 1), HookCause.RESTORED);
        }
        for (int at = 0; at < flipped.size(); at++) {
            flipped.set(at, storage.entityAt((int) flipped.get(at)));
        }
        for (int at = 0; at < flipped.size() && storage.hooks.activations.any(); at++) {
            if (storage.isAlive(flipped.get(at))) {
                storage.hooks.activityChanged(
                        flipped.get(at), storage.parentLinks.isActiveInHierarchy(flipped.get(at)));
            }
        }
    }

    /** An add hook that has only made a runtime-only object again has changed nothing that a change filter saw the first time. */
    void forgetHooksWrites(WorldImage world) {
        for (int at = 0; at < gained.size(); at += 2) {
            long entity = gained.get(at);
            int trait = (int) gained.get(at + 1);
            int row = Page.row(entity);
            Columns<?> before = world.page((int) entity >>> Page.SHIFT).columns(trait);
            Columns<?> now = storage.traits.has(entity, trait) ? storage.page(entity).columns[trait] : null;
            if (before != null && now != null && TraitTable.sameSaved(now, row, before, row)) {
                int written = RowFlags.at(row) + RowFlags.WRITTEN;
                now.flags[written] &= before.flags[written] | ~(1L << row);
            }
        }
    }
}
