package dev.diorama.internal.storage;

import dev.diorama.internal.storage.attached.Custody;
import dev.diorama.internal.storage.attached.Group;
import dev.diorama.internal.storage.attached.Notes;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.events.Changes;
import dev.diorama.internal.storage.events.Hooks;
import dev.diorama.internal.storage.events.SubtreeDestroyer;
import dev.diorama.internal.storage.identity.GuidIndex;
import dev.diorama.internal.storage.identity.RawHandles;
import dev.diorama.internal.storage.identity.References;
import dev.diorama.internal.storage.identity.Unbinder;
import dev.diorama.internal.storage.identity.WaitingHandles;
import dev.diorama.internal.storage.relations.Reactions;
import dev.diorama.internal.storage.relations.Relations;
import dev.diorama.internal.storage.rollback.History;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.problem.ProblemListener;
import dev.diorama.spi.Columns;
import dev.diorama.spi.Revision;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pages of one world, the slots in them, and the parts that work on both. */
public final class Storage extends PageTable {
    private static final int MEMBER_BITS = 24;
    public final TraitRegistry registry;
    public final ProblemListener problems;
    public final TraitTable traits;
    public final ParentLinks parentLinks;
    public final GuidIndex guids;
    public final References references;
    public final Unbinder unbinder;
    public final Relations relations;
    public final Reactions reactions = new Reactions(this);
    public final RawHandles rawHandles;
    public final Hooks hooks;
    public final Changes changes;
    public final Holdings holdings = new Holdings(this);
    public final Spawner spawner;
    public final Revision revision = new Revision();
    public final OpenLoops loops = new OpenLoops(this);
    public final Reclaimer reclaimer = new Reclaimer(this);
    public final History history = new History(this);

    /** The pages with rows that a swap dropped and that have yet to be wiped. */
    final List<Page> unswept = new ArrayList<>();

    /** Decides which scene an entity goes to. A world with no scenes has none. */
    public @Nullable Custody custody;

    public final PageAllocator allocator;
    final FreeSlots slots = new FreeSlots(this);

    /** While a swap is under way: the pages in which every entity is leaving. */
    public @Nullable BitSet doomed;

    int size;
    private final SubtreeDestroyer subtrees = new SubtreeDestroyer(this);
    private Owner primary = new Owner("");

    public Storage(TraitRegistry registry, ProblemListener problems) {
        this(registry, problems, null);
    }

    @SuppressWarnings("NullAway") // The parts only store the reference that they are given.
    private Storage(TraitRegistry registry, ProblemListener problems, @Nullable Storage kin) {
        this.registry = registry;
        this.problems = problems;
        this.allocator = kin == null ? new PageAllocator() : kin.allocator;
        this.changes = new Changes(this, kin == null ? null : kin.changes);
        this.traits = new TraitTable(this);
        this.parentLinks = new ParentLinks(this);
        this.guids = new GuidIndex(this, kin == null ? null : kin.guids);
        this.references = new References(this, kin == null ? new WaitingHandles() : kin.references.handles);
        this.unbinder = new Unbinder(this);
        this.relations = new Relations(this);
        this.rawHandles = kin == null ? new RawHandles() : kin.rawHandles;
        this.hooks = new Hooks(this);
        this.spawner = new Spawner(this);
    }

    /** An empty storage whose pages can later join this one. */
    public Storage newStaging(ProblemListener listener) {
        return new Storage(registry, listener, this);
    }

    /** Gives every page back, with no hooks. For a staging storage that will not join. */
    public void discard() {
        allocator.giveBack(numbers);
        forgetPages();
    }

    void forgetPages() {
        revision.count++;
        numbers.clear();
        holdings.forget(0, pages.length);
        pages = new Page[0];
        size = 0;
        traits.unlistAll();
        slots.withdrawAll();
    }

    public int size() {
        return size;
    }

    public int slotCapacity() {
        return allocator.slotCapacity();
    }

    /** The owner of entities that are given no other. */
    public Owner primary() {
        return primary;
    }

    public void setPrimary(Owner owner) {
        primary = owner;
    }

    public boolean isDying(long entity) {
        return isDying(page(entity), Page.row(entity));
    }

    boolean isDying(Page page, int row) {
        return isDoomed(page.index) || Bits.get(page.dying, row);
    }

    public boolean isDoomed(int page) {
        return doomed != null && doomed.get(page);
    }

    /** Takes in a page that was made for this storage. */
    void attach(Page page) {
        makeRoom(page.index + 1);
        reclaimer.makeRoom(pages.length);
        pages[page.index] = page;
        numbers.set(page.index);
        holdings.note(page);
        unbinder.doubt(page);
        size += page.aliveCount;
        slots.offer(page);
        relations.arrived(page);
    }

    /** Takes in every page of another storage. */
    void attachAll(Storage other) {
        history.forget();
        makeRoom(other.numbers.length());
        reclaimer.makeRoom(pages.length);
        for (int first = other.numbers.nextSetBit(0); first >= 0; ) {
            int end = other.numbers.nextClearBit(first);
            System.arraycopy(other.pages, first, pages, first, end - first);
            traits.listAll(other.traits, first, end);
            holdings.noteAll(other.holdings, first, end);
            first = other.numbers.nextSetBit(end);
        }
        for (int index = other.numbers.nextSetBit(0); index >= 0; index = other.numbers.nextSetBit(index + 1)) {
            slots.offer(pageAt(index << Page.SHIFT));
            if (relations.isInUse()) {
                relations.arrived(pageAt(index << Page.SHIFT));
            }
        }
        numbers.or(other.numbers);
        holdings.absorb(other.holdings);
        unbinder.absorb(other.unbinder);
        changes.posesDue.or(other.changes.posesDue);
        size += other.size;
    }

    /** Lets go of an empty page, and keeps its number. */
    void setAside(Page page) {
        pages[page.index] = null;
        numbers.clear(page.index);
        traits.unlist(page.index, page.index + 1);
        holdings.forget(page.index, page.index + 1);
        page.lane.release(page);
    }

    /** Gives pages back to the allocator. */
    void detach(BitSet leaving) {
        history.forget();
        revision.count++;
        reclaimer.giveNumbersBack();
        numbers.andNot(leaving);
        // Each page that is counted is a cache miss, so whichever are fewer.
        size = leaving.cardinality() < numbers.cardinality() ? size - livingIn(leaving) : livingIn(numbers);
        for (int first = leaving.nextSetBit(0); first >= 0; ) {
            int end = leaving.nextClearBit(first);
            Arrays.fill(pages, first, end, null);
            traits.unlist(first, end);
            holdings.forget(first, end);
            first = leaving.nextSetBit(end);
        }
        slots.withdraw(leaving);
        allocator.giveBack(leaving);
    }

    private int livingIn(BitSet some) {
        int living = 0;
        for (int index = some.nextSetBit(0); index >= 0; index = some.nextSetBit(index + 1)) {
            living += pageAt(index << Page.SHIFT).aliveCount;
        }
        return living;
    }

    /** Destroys an entity and its descendants, children first. False if it was dead. */
    public boolean destroy(long entity) {
        return destroy(entity, HookCause.DESTROYED);
    }

    /** The same, for a cause that remove hooks are told. */
    public boolean destroy(long entity, HookCause cause) {
        Page page = pageOrNull(entity);
        if (page == null || !lives(page, entity)) {
            return false;
        }
        beginStructuralChange();
        int row = Page.row(entity);
        if (isDying(page, row)) {
            return true;
        }
        if (hooks.watchDestruction() || ParentLinks.hasChildren(page, row) || reactions.mayBeHeld(entity)) {
            subtrees.destroy(entity, cause);
        } else {
            release(page, entity);
        }
        return true;
    }

    public void release(Page page, long entity) {
        int row = Page.row(entity);
        if (page.links != null) {
            parentLinks.unlink((int) entity);
        }
        page.kill(row);
        page.wipe(row);
        size--;
        loops.free(page, entity);
        if (page.aliveCount == 0 && page != page.lane.current) {
            reclaimer.suspect(page);
            reclaimer.runIfIdle();
        }
    }

    /** Whether a loop or a hook is under way, so that whole pages must stay where they are. */
    public boolean isBusy() {
        return loops.depth() > 0 || !hooks.runner.isSettled();
    }

    /** Whether some entities are alive only for their remove hooks. */
    public boolean hasDying() {
        return doomed != null || subtrees.isAtWork();
    }

    public void beginStructuralChange() {
        revision.beginChange();
    }

    public Owner owner(long entity) {
        return page(entity).owner(Page.row(entity));
    }

    /** Sorts entities as their file lists them, and those made in code after. */
    public long order(long entity) {
        return page(entity).order[Page.row(entity)];
    }

    public void setOrder(long entity, long order) {
        page(entity).order[Page.row(entity)] = order;
    }

    /** Sorts the whole world: as {@link #order}, with the members of an instance right after its root. */
    public long rank(long entity) {
        Page page = pageAt((int) entity);
        long order = page.order[Page.row(entity)];
        Group group = page.groups == null ? null : page.groups[Page.row(entity)];
        long root = group == null ? entity : group.members()[0];
        return root != entity && isAlive(root) ? ((order(root) + 1) << MEMBER_BITS) + order : order << MEMBER_BITS;
    }

    /** Whether a file put the entity, or the instance that it is part of, into the scene that it is in. */
    public boolean isFromFile(long entity) {
        Group group = group(entity);
        long order = order(group != null && isMember(entity) ? group.members()[0] : entity);

        return order < Spawner.FIRST_ORDER;
    }

    /** Whether the entity is part of an instance whose root is another, living entity. */
    public boolean isMember(long entity) {
        Group group = group(entity);
        return group != null && group.members()[0] != entity && isAlive(group.members()[0]);
    }

    public @Nullable Notes notes(long entity) {
        return page(entity).notes(Page.row(entity));
    }

    public void setNotes(long entity, @Nullable Notes notes) {
        Page page = page(entity);
        if (page.notes == null && notes != null) {
            page.notes = new Notes[page.capacity];
        }
        if (page.notes != null) {
            page.notes[Page.row(entity)] = notes;
        }
        if (notes != null) {
            for (String trait : notes.traitsWithValues()) {
                Columns<?> columns = page.columnsFor(registry.indexOf(trait));
                columns.keepsValues = true;
                columns.hasStandIns |= notes.hasStandIns(trait);
            }
        }
    }

    public @Nullable Group group(long entity) {
        Group[] groups = page(entity).groups;
        return groups == null ? null : groups[Page.row(entity)];
    }

    /** Makes each living member point to its group. */
    public void enrol(Group group) {
        for (long member : group.members()) {
            Page page = pageOrNull(member);
            if (page != null && lives(page, member)) {
                page.setGroup(Page.row(member), group);
            }
        }
        if (group.members().length > 1) {
            guids.expectDerived(group);
        }
    }

    public void setGroup(long entity, @Nullable Group group) {
        page(entity).setGroup(Page.row(entity), group);
    }
}
