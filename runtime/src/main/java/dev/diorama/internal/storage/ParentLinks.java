package dev.diorama.internal.storage;

import dev.diorama.internal.storage.attached.Notes;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.LongPredicate;

/**
 * Parents, children and the activity that passes from one to the other. Links are slots, 0 for none. Nothing here
 * recurses, so depth has no limit.
 */
public final class ParentLinks {
    public static final int PARENT = 0;
    public static final int FIRST_CHILD = 1;
    public static final int NEXT = 2;
    /** The first child's is the last child, so that appending takes no search. */
    private static final int PREVIOUS = 3;

    public static final int LINKS = 4;

    private final Storage storage;
    private final LongList flipped = new LongList();

    ParentLinks(Storage storage) {
        this.storage = storage;
    }

    private int link(int slot, int which) {
        int[] links = storage.pageAt(slot).links;
        return links == null ? 0 : links[Page.row(slot) * LINKS + which];
    }

    private void setLink(int slot, int which, int target) {
        linksOf(storage.pageAt(slot))[Page.row(slot) * LINKS + which] = target;
    }

    private static int[] linksOf(Page page) {
        if (page.links == null) {
            page.links = new int[page.capacity * LINKS];
        }
        return page.links;
    }

    public int parent(int slot) {
        return link(slot, PARENT);
    }

    public int firstChild(int slot) {
        return link(slot, FIRST_CHILD);
    }

    public static boolean hasChildren(Page page, int row) {
        return page.links != null && page.links[row * LINKS + FIRST_CHILD] != 0;
    }

    public int nextSibling(int slot) {
        return link(slot, NEXT);
    }

    public long parentOf(long entity) {
        return storage.page(entity).parentId(Page.row(entity));
    }

    /** The entity's highest ancestor, or itself if it has none. */
    public long rootOf(long entity) {
        int slot = (int) entity;
        while (parent(slot) != 0) {
            slot = parent(slot);
        }
        return storage.entityAt(slot);
    }

    /** Refuses a parent that would make a cycle, span two scenes or die before the child does. */
    public void requireFitParent(long child, long parent) {
        if (parent == 0) {
            return;
        }
        if (storage.owner(child) != storage.owner(parent)) {
            throw new IllegalArgumentException("A parent and its child must belong to the same scene. Make the child"
                    + " with World.spawnChild, or hand it over first with SceneManager.moveToScene.");
        }
        requireLasting(parent);
        // A leaf is nobody's ancestor, which keeps building a deep chain linear.
        int last = firstChild((int) child) == 0 ? parent((int) parent) : 0;
        for (int above = (int) parent; above != last; above = parent(above)) {
            if (above == (int) child) {
                throw new IllegalArgumentException("An entity cannot be put under itself or its own descendant.");
            }
        }
    }

    public void requireLasting(long parent) {
        if (storage.isDying(parent)) {
            throw new IllegalArgumentException("The parent is being destroyed.");
        }
    }

    /** Moves a child under a parent, or 0, that the caller has found fit. */
    public void setParent(long child, long parent) {
        storage.beginStructuralChange();
        Page page = storage.page(child);
        int slot = (int) child;
        if (storage.isDying(page, Page.row(child))) {
            return;
        }
        Notes notes = page.notes(Page.row(child));
        if (notes != null) {
            storage.setNotes(child, notes.withoutParent());
        }
        unlink(slot);
        if (parent != 0) {
            append(slot, (int) parent);
        }
        storage.changes.reparented(page, Page.row(child));
        refreshActivity(child);
    }

    private void append(int slot, int parent) {
        int first = firstChild(parent);
        setLink(slot, PARENT, parent);
        if (first == 0) {
            setLink(parent, FIRST_CHILD, slot);
            setLink(slot, PREVIOUS, slot);
        } else {
            int last = link(first, PREVIOUS);
            setLink(last, NEXT, slot);
            setLink(slot, PREVIOUS, last);
            setLink(first, PREVIOUS, slot);
        }
    }

    /** The links of a forest given by each member's parent, or -1, with members' indexes plus one for slots. */
    public static int[] patternOf(int[] parents) {
        int[] links = new int[parents.length * LINKS];
        for (int member = 0; member < parents.length; member++) {
            if (parents[member] >= 0) {
                int first = links[parents[member] * LINKS + FIRST_CHILD] - 1;
                links[member * LINKS + PARENT] = parents[member] + 1;
                if (first < 0) {
                    links[parents[member] * LINKS + FIRST_CHILD] = member + 1;
                } else {
                    links[member * LINKS + PREVIOUS] = links[first * LINKS + PREVIOUS];
                    links[(links[first * LINKS + PREVIOUS] - 1) * LINKS + NEXT] = member + 1;
                }
                links[(first < 0 ? member : first) * LINKS + PREVIOUS] = member + 1;
            }
        }
        return links;
    }

    /** Ties new entities together as {@link #patternOf} laid out. */
    public void tie(long[] entities, int[] pattern) {
        for (int member = 0; member < entities.length; member++) {
            int[] links = linksOf(storage.pageAt((int) entities[member]));
            for (int which = 0; which < LINKS; which++) {
                int target = pattern[member * LINKS + which];
                links[Page.row(entities[member]) * LINKS + which] = target == 0 ? 0 : (int) entities[target - 1];
            }
        }
    }

    /** Takes a child from its parent, and leaves its activity and its pose to the caller. */
    public void unlink(int slot) {
        int parent = parent(slot);
        if (parent == 0) {
            return;
        }
        int first = firstChild(parent);
        int next = nextSibling(slot);
        int previous = link(slot, PREVIOUS);
        setLink(next == 0 ? first : next, PREVIOUS, previous);
        if (slot == first) {
            setLink(parent, FIRST_CHILD, next);
        } else {
            setLink(previous, NEXT, next);
        }
        setLink(slot, PARENT, 0);
        setLink(slot, NEXT, 0);
    }

    public void orphanChildren(long entity) {
        for (int child = firstChild((int) entity); child != 0; child = firstChild((int) entity)) {
            unlink(child);
        }
    }

    /** Appends the root and its descendants, parents first, leaving out each subtree whose root fails the test. */
    public void collect(long root, LongList out, LongPredicate test) {
        int at = out.size();
        if (test.test(root)) {
            out.add(root);
        }
        for (; at < out.size(); at++) {
            for (int child = firstChild((int) out.get(at)); child != 0; child = nextSibling(child)) {
                long entity = storage.entityAt(child);
                if (test.test(entity)) {
                    out.add(entity);
                }
            }
        }
    }

    /** In no particular order. */
    public long[] children(long parent) {
        storage.page(parent);
        LongList found = new LongList();
        for (int child = firstChild((int) parent); child != 0; child = nextSibling(child)) {
            found.add(storage.entityAt(child));
        }
        return found.toArray();
    }

    /** The root and its descendants, parents first. */
    public long[] subtree(long root) {
        LongList found = new LongList();
        collect(root, found, storage::isAlive);
        return found.toArray();
    }

    /** The root, then its descendants in file order, so that copies made in this order keep it. */
    public long[] subtreeInOrder(long root) {
        return Arrays.stream(subtree(root))
                .boxed()
                .sorted(Comparator.<Long, Boolean>comparing(entity -> entity != root)
                        .thenComparingLong(storage::order))
                .mapToLong(Long::longValue)
                .toArray();
    }

    public boolean isActive(long entity) {
        return storage.page(entity).isActive(Page.row(entity));
    }

    public boolean isActiveInHierarchy(long entity) {
        return !Bits.get(storage.page(entity).inactive, Page.row(entity));
    }

    public void setActive(long entity, boolean active) {
        storage.beginStructuralChange();
        Bits.put(storage.page(entity).switchedOff, Page.row(entity), !active);
        refreshActivity(entity);
    }

    /** Puts a scene to sleep or wakes it. Each entity's own switch stays as it is. */
    public void setAsleep(Owner owner, boolean asleep) {
        storage.beginStructuralChange();
        owner.asleep = asleep;
        int start = flipped.size();
        for (long entity : storage.holdings.entitiesOf(owner)) {
            if (parent((int) entity) == 0) {
                spreadActivity(entity);
            }
        }
        announceActivity(start);
    }

    /** Brings a subtree's activity in line with its parent and its scene. */
    public void refreshActivity(long entity) {
        int start = flipped.size();
        spreadActivity(entity);
        announceActivity(start);
    }

    private void spreadActivity(long root) {
        int at = flipped.size();
        flipIfStale((int) root);
        for (; at < flipped.size(); at += 2) {
            for (int child = firstChild((int) flipped.get(at)); child != 0; child = nextSibling(child)) {
                flipIfStale(child);
            }
        }
    }

    private void flipIfStale(int slot) {
        Page page = storage.pageAt(slot);
        int row = Page.row(slot);
        int parent = parent(slot);
        boolean inactive = !page.isActive(row)
                || page.owner(row).asleep
                || (parent != 0 && Bits.get(storage.pageAt(parent).inactive, Page.row(parent)));
        if (inactive != Bits.get(page.inactive, row)) {
            Bits.put(page.inactive, row, inactive);
            page.structure++;
            storage.revision.count++;
            flipped.add(page.entity(row));
            flipped.add(inactive ? 0 : 1);
        }
    }

    private void announceActivity(int start) {
        storage.hooks.runner.beginChange();
        try {
            for (int at = start; storage.hooks.activations.any() && at < flipped.size(); at += 2) {
                storage.hooks.activityChanged(flipped.get(at), flipped.get(at + 1) != 0);
            }
        } finally {
            flipped.truncate(start);
            storage.hooks.runner.endChange();
        }
    }
}
