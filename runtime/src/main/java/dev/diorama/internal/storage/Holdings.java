package dev.diorama.internal.storage;

import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each scene owns. */
public final class Holdings {
    private final Storage storage;

    /** By page number: the scene that owns every row, if one does. It spares a swap from touching those pages. */
    private @Nullable Owner[] soleOwners = {};

    /** The pages that each scene has had alone, and those that scenes have shared. Some may no longer be so. */
    private final Map<Owner, BitSet> heldAlone = new HashMap<>();

    private final BitSet shared = new BitSet();

    Holdings(Storage storage) {
        this.storage = storage;
    }

    /** Called for a new page, and for one whose owners have changed. */
    void note(Page page) {
        makeRoom();
        Owner sole = page.owners.sole();
        soleOwners[page.index] = sole;
        shared.set(page.index, sole == null);
        if (sole != null) {
            heldAlone(sole).set(page.index);
        }
    }

    private BitSet heldAlone(Owner scene) {
        BitSet pages = heldAlone.get(scene);
        if (pages == null) {
            pages = new BitSet();
            heldAlone.put(scene, pages);
        }
        return pages;
    }

    /** Takes over what another storage knows of its scenes, whose pages have come here. */
    void absorb(Holdings other) {
        shared.or(other.shared);
        for (Map.Entry<Owner, BitSet> scene : other.heldAlone.entrySet()) {
            heldAlone(scene.getKey()).or(scene.getValue());
        }
    }

    /** Lets go of scenes that have left, but for those that still have a page to themselves. */
    void forget(Collection<Owner> scenes) {
        for (Owner scene : scenes) {
            BitSet pages = heldAlone(scene);
            dropLost(scene, pages);
            if (pages.isEmpty()) {
                heldAlone.remove(scene);
            }
        }
    }

    void noteAll(Holdings other, int first, int end) {
        makeRoom();
        System.arraycopy(other.soleOwners, first, soleOwners, first, end - first);
    }

    private void makeRoom() {
        if (soleOwners.length < storage.pages.length) {
            soleOwners = Arrays.copyOf(soleOwners, storage.pages.length);
        }
    }

    void forget(int first, int end) {
        Arrays.fill(soleOwners, first, Math.min(end, soleOwners.length), null);
        shared.clear(first, end);
    }

    /** Adds the numbers of the pages that one of some scenes owns alone. */
    void findPagesOf(Collection<Owner> scenes, BitSet found) {
        for (Owner scene : scenes) {
            BitSet pages = heldAlone.get(scene);
            if (pages != null) {
                dropLost(scene, pages);
                found.or(pages);
            }
        }
    }

    private void dropLost(Owner scene, BitSet pages) {
        pages.and(storage.numbers);
        for (int index = pages.nextSetBit(0); index >= 0; index = pages.nextSetBit(index + 1)) {
            if (soleOwners[index] != scene) {
                pages.clear(index);
            }
        }
    }

    /** The numbers of the pages that scenes may share, as a copy. */
    BitSet sharedPages() {
        return (BitSet) shared.clone();
    }

    /** The pages in which a scene may own rows. */
    private List<Page> pagesOf(Owner scene) {
        List<Page> found = new ArrayList<>();
        BitSet pages = sharedPages();
        pages.or(heldAlone.getOrDefault(scene, pages));
        pages.and(storage.numbers);
        for (int index = pages.nextSetBit(0); index >= 0; index = pages.nextSetBit(index + 1)) {
            if (soleOwners[index] == null || soleOwners[index] == scene) {
                found.add(storage.pageAt(index << Page.SHIFT));
            }
        }
        return found;
    }

    /** Whether a scene has any living entity. */
    public boolean hasAny(Owner owner) {
        for (Page page : pagesOf(owner)) {
            if (Bits.next(page.rowsOf(List.of(owner)), 0) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** The living entities of one scene. */
    public long[] entitiesOf(Owner owner) {
        LongList found = new LongList();
        for (Page page : pagesOf(owner)) {
            long[] rows = page.rowsOf(List.of(owner));
            for (int row = Bits.next(rows, 0); row >= 0; row = Bits.next(rows, row + 1)) {
                found.add(page.entity(row));
            }
        }
        return found.toArray();
    }

    /** The entities of some scenes that have no parent and lack a trait. */
    public long[] rootsWithout(int trait, Collection<Owner> scenes) {
        LongList found = new LongList();
        for (int index = storage.numbers.nextSetBit(0); index >= 0; index = storage.numbers.nextSetBit(index + 1)) {
            if (soleOwners[index] == null || scenes.contains(soleOwners[index])) {
                Page page = storage.pageAt(index << Page.SHIFT);
                long[] owned = page.rowsOf(scenes);
                for (int word = 0; word < Page.WORDS; word++) {
                    for (long rows = owned[word] & ~page.present(trait, word); rows != 0; rows &= rows - 1) {
                        if (page.parentId(Bits.lowest(word, rows)) == 0) {
                            found.add(page.entity(Bits.lowest(word, rows)));
                        }
                    }
                }
            }
        }
        return found.toArray();
    }

    /** Hands all that one scene owns to another. */
    public void handOver(Owner former, Owner scene) {
        for (Page page : pagesOf(former)) {
            storage.guids.outliveScenes(page, page.rowsOf(List.of(former)));
            page.owners.replace(former, scene);
            page.pruneOwners();
        }
        storage.guids.close(former);
        heldAlone.remove(former);
    }

    /** Hands one entity to another scene. The caller keeps a subtree together. */
    public void move(long entity, Owner owner) {
        Owner before = storage.owner(entity);
        if (before != owner) {
            storage.page(entity).setOwner(Page.row(entity), owner);
            storage.guids.outliveScene(entity);
        }
    }
}
