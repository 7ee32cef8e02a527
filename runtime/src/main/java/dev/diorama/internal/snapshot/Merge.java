package dev.diorama.internal.snapshot;

import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Group;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes a live world agree, by guid, with a scratch one that a snapshot was read into. Everything that can be refused
 * is refused before the first change. Entities on both sides keep their handles and runtime-only fields.
 */
public final class Merge extends Transfer<Long> {
    /**
     * Which entities and traits the snapshot may overwrite or destroy.
     *
     * @param destroys which live entities go if the snapshot lacks them; null for none, which spares a look at each
     * @param removes which traits, by saved name, go from an entity if the snapshot shows it without them
     * @param speaksFor which traits the snapshot was taken with; the reader may have added others that those require
     * @param whole whether the snapshot has every trait and every instance's structure
     * @param reorders whether entities take the snapshot's order, which only one of the whole world can give
     */
    public record Authority(
            @Nullable LongPredicate destroys,
            Predicate<String> removes,
            Predicate<String> speaksFor,
            boolean whole,
            boolean reorders) {
        boolean mayDestroy(long entity) {
            return destroys != null && destroys.test(entity);
        }
    }

    private final Storage staged;
    private final Authority authority;
    private final UnaryOperator<Owner> owners;
    private final MergedValues values;
    /** Whether the snapshot names and switches entities that are there already, and whether it moves them. */
    private final boolean renames;

    private final boolean moves;

    private final Transients stagedTransients;

    /** Between staged entities and live ones, once those exist. */
    private final Twins twins = new Twins();

    /** The staged entities whose twins can differ from them only in values. They skip every other step. */
    private final LongList inPlace = new LongList();

    private final TraitsOfPage liveTraits = new TraitsOfPage();
    private @Nullable Set<Long> matched;

    /** The staged entities that had to be made. */
    private final Set<Long> made = new HashSet<>();

    /** Staged entities whose scene is not the snapshot's for them, but the one that they or their parent are in now. */
    private final Map<Long, Owner> staying = new HashMap<>();

    /** {@code owners} gives the live scene for each staged one. */
    public Merge(Storage live, Storage staged, UnaryOperator<Owner> owners, Authority authority) {
        super(live);
        this.staged = staged;
        this.owners = owners;
        this.authority = authority;
        this.renames = authority.speaksFor().test(TraitWriter.ATTRIBUTES);
        // A transform means nothing under another parent than the one that it was taken with.
        this.moves = renames || authority.speaksFor().test("Transform");

        stagedTransients = Transients.in(staged);
        Transients transients = stagedTransients.all().isEmpty() ? Transients.NONE : Transients.in(live);
        values = new MergedValues(live, staged, twins, authority.speaksFor());
        LongList saved = new LongList();
        staged.forEach(entity -> {
            if (!stagedTransients.contains(entity) || !stagedTransients.unsaved.contains(entity)) {
                saved.add(entity);
                long twin = findTwin(entity);
                if (twin != 0) {
                    twins.put(entity, twin);
                }
            }
        });
        for (int at = 0; at < saved.size(); at++) {
            long entity = saved.get(at);
            // A snapshot has these only as their file did, which is no reason to undo what play has made of them.
            if (stagedTransients.contains(entity) && transients.contains(twins.twinOf(entity))) {
                continue;
            }
            if (isInPlace(entity, twins.twinOf(entity))) {
                inPlace.add(entity);
            } else {
                states.add(entity);
            }
        }
        states.sort(Comparator.comparingLong(staged::order));
        if (!authority.whole()) {
            states.forEach(this::noteIfStaying);
        }
        if (moves) {
            refuseCycles();
        }
    }

    /** In a copy of this very world, most entities still have their handles. */
    private long findTwin(long entity) {
        Guid guid = staged.guids.of(entity);
        return guid.equals(live.guids.ofIfAlive(entity)) ? entity : live.guids.find(guid);
    }

    @SuppressWarnings("ReferenceEquality") // Notes never change, so one object means no change.
    private boolean isInPlace(long entity, long twin) {
        if (twin == 0 || !authority.whole()) {
            return false;
        }
        Page from = staged.pageAt((int) entity);
        Page to = live.pageAt((int) twin);
        int row = Page.row(entity);
        int twinRow = Page.row(twin);
        for (int trait : liveTraits.of(to)) {
            if (to.holds(trait, twinRow) && !from.holds(trait, row)) {
                return false;
            }
        }
        long parent = from.parentId(row);
        return (parent == 0
                        ? to.parentId(twinRow) == 0
                        : to.parentId(twinRow) != 0 && to.parentId(twinRow) == twins.twinOf(parent))
                && from.notes(row) == to.notes(twinRow)
                && (from.notes(row) == null || PreservedData.of(from.notes(row)).parent == null)
                && hasSameInstance(entity, twin)
                && from.isActive(row) == to.isActive(twinRow)
                && owners.apply(from.owner(row)) == to.owner(twinRow)
                && staged.order(entity) == live.order(twin);
    }

    /** A root must take its members in again if any of them has to be made. */
    @SuppressWarnings("ReferenceEquality") // Nor do groups.
    private boolean hasSameInstance(long entity, long twin) {
        Group group = staged.group(entity);
        for (int at = 0; group != null && group.members()[0] == entity && at < group.members().length; at++) {
            long member = group.members()[at];
            if (staged.isAlive(member) && (twins.twinOf(member) != member || !live.isAlive(member))) {
                return false;
            }
        }
        return group == live.group(twin);
    }

    private boolean isMatched(long entity) {
        return twins.sourceOf(entity) != 0;
    }

    /** Part of a world does not tear an entity from a parent that it has no word on, and that has changed scenes. */
    private void noteIfStaying(long entity) {
        long twin = twinOf(entity);
        long parent = twin == 0 ? 0 : live.parentLinks.parentOf(twin);
        boolean hasSameOutsideParent = parent != 0
                && !isMatched(parent)
                && live.guids.of(parent).toString().equals(PreservedData.of(staged, entity).parent);
        if (twin != 0 && (hasSameOutsideParent || !moves)) {
            keepIn(entity, live.owner(twin));
        }
    }

    private void keepIn(long root, Owner owner) {
        staged.parentLinks.collect(root, new LongList(), below -> {
            boolean follows = below == root || moves || twinOf(below) == 0;
            if (follows) {
                staying.put(below, owner);
            }
            return follows;
        });
    }

    /** A live entity outside the snapshot that it names as the parent of one of its roots, or 0. */
    private long outsideParent(long entity) {
        String named = PreservedData.of(staged, entity).parent;
        long parent = named == null ? 0 : live.guids.find(Guid.of(named));
        boolean fits = parent != 0
                && !isMatched(parent)
                && !authority.mayDestroy(parent)
                && live.owner(parent) == ownerOf(entity, 0);
        return fits ? parent : 0;
    }

    private void refuseCycles() {
        for (long start : states) {
            Set<Long> climbed = new HashSet<>();
            long above = outsideParent(start);
            while (above != 0) {
                if (!climbed.add(above)) {
                    throw new ProblemException(
                            "parent-cycle",
                            Place.of("snapshot"),
                            "It would put \"" + staged.guids.of(start) + "\" under its own descendant in this world.");
                }
                long source = twins.sourceOf(above);
                above = source == 0
                        ? live.parentLinks.parentOf(above)
                        : outsideParent(staged.parentLinks.rootOf(source));
            }
        }
    }

    /** The entities of the live world that the snapshot has too. */
    public Set<Long> matched() {
        if (matched == null) {
            Set<Long> found = new HashSet<>();
            staged.forEach(entity -> found.add(twins.twinOf(entity)));
            found.remove(0L);
            matched = found;
        }
        return matched;
    }

    /** The scene that the snapshot puts one of the {@link #matched} entities in. */
    public Owner destinationOf(long entity) {
        return ownerOf(twins.sourceOf(entity), entity);
    }

    /** Makes the changes. */
    public void run() {
        transfer();
    }

    /** The snapshot's entities by guid, once it has run. */
    public Map<String, Long> entities() {
        List<Long> all = new ArrayList<>(states);
        Arrays.stream(inPlace.toArray()).forEach(all::add);
        all.sort(Comparator.comparingLong(staged::order));
        Map<String, Long> result = new LinkedHashMap<>();
        all.stream()
                .filter(entity -> live.isAlive(twins.twinOf(entity)))
                .forEach(entity -> result.put(staged.guids.of(entity).toString(), twins.twinOf(entity)));
        return result;
    }

    /** A transient entity comes as its file had it, without what its hooks once made. */
    @Override
    protected @Nullable HookCause causeOf(long twin) {
        long source = twins.sourceOf(twin);
        return source == 0 ? null : stagedTransients.contains(source) ? HookCause.LOADED : HookCause.RESTORED;
    }

    @Override
    protected long twinOf(Long entity) {
        return twins.twinOf(entity);
    }

    @Override
    protected Guid guidOf(Long entity) {
        return staged.guids.of(entity);
    }

    @Override
    protected Owner ownerOf(Long entity, long twin) {
        Owner present = staying.get(entity);
        return present != null ? present : owners.apply(staged.owner(entity));
    }

    @Override
    protected long parentOf(Long entity, long twin) {
        if (!moves && !made.contains(entity)) {
            return live.parentLinks.parentOf(twin);
        }
        long parent = staged.parentLinks.parentOf(entity);
        return parent == 0 ? outsideParent(entity) : twinOf(parent);
    }

    @Override
    protected void clearAway() {

        long before = live.revision.count;
        if (authority.destroys() != null) {
            destroyAbsent();
        }
        forEachTwin(this::removeAbsentTraits);
        if (live.revision.count != before) {
            reconsiderInPlace();
        }
    }

    /** A remove hook may have destroyed or moved any of them. */
    private void reconsiderInPlace() {
        int kept = 0;
        liveTraits.forget();
        for (int at = 0; at < inPlace.size(); at++) {
            long entity = inPlace.get(at);
            if (live.isAlive(twins.twinOf(entity)) && isInPlace(entity, twins.twinOf(entity))) {
                inPlace.set(kept++, entity);
            } else {
                states.add(entity);
            }
        }
        inPlace.truncate(kept);
    }

    @Override
    protected void copyAllTraits() {
        super.copyAllTraits();
        for (int at = 0; at < inPlace.size(); at++) {
            values.copy(inPlace.get(at), twins.twinOf(inPlace.get(at)), false);
        }
    }

    private void destroyAbsent() {
        Transients transients = Transients.in(live);
        LongList absent = new LongList();
        live.forEach(entity -> {
            if (!isMatched(entity) && !transients.contains(entity) && authority.mayDestroy(entity)) {
                absent.add(entity);
            }
        });
        for (long entity : absent.toArray()) {
            if (live.isAlive(entity)) {
                live.destroy(entity, HookCause.RESTORED);
            }
        }
    }

    private void removeAbsentTraits(long entity, long twin) {
        List<Integer> absent = new ArrayList<>();
        for (int trait = 0; trait < live.registry.types().size(); trait++) {
            if (live.page(twin).holds(trait, Page.row(twin))
                    && !staged.page(entity).holds(trait, Page.row(entity))
                    && authority.removes().test(live.registry.types().get(trait).name())) {
                absent.add(trait);
            }
        }
        live.traits.evictAll(twin, absent);
    }

    @Override
    protected void spawned(Long entity, long twin) {
        made.add(entity);
        twins.put(entity, twin);
    }

    @Override
    protected void copyTraits(Long entity, long twin) {
        values.copy(entity, twin, made.contains(entity));
    }

    @Override
    protected void finish(Long entity, long twin) {
        copyNotes(entity, twin, parentOf(entity, twin) != 0);
        if (authority.reorders() || staged.isMember(entity)) {
            live.setOrder(twin, staged.order(entity));
        }
        if (renames || made.contains(entity)) {
            live.parentLinks.setActive(twin, staged.parentLinks.isActive(entity));
        }
    }

    private void copyNotes(long entity, long twin, boolean hasParent) {
        PreservedData incomingNotes = PreservedData.of(staged, entity);
        PreservedData current = PreservedData.of(live, twin);
        if (incomingNotes != current) {
            live.setNotes(twin, (authority.whole() ? incomingNotes : current).with(merged -> {
                        merged.traits = new TreeMap<>(current.traits);
                        merged.traits.keySet().removeIf(authority.removes());
                        merged.traits.putAll(incomingNotes.traits);
                        merged.patches = new HashMap<>(current.patches);
                        merged.patches
                                .keySet()
                                .removeIf(trait ->
                                        staged.page(entity).holds(staged.registry.indexOf(trait), Page.row(entity)));
                        merged.patches.putAll(incomingNotes.patches);
                        merged.versions = incomingNotes.versions;
                        merged.parent =
                                hasParent ? null : (moves || made.contains(entity) ? incomingNotes : current).parent;
                    }));
        }
        Instance instance = Instance.of(staged, entity);
        if (instance != null && instance.root() == entity) {
            live.enrol(instance.over(
                    Arrays.stream(instance.members()).map(this::twinOf).toArray()));
        } else if (instance == null && authority.whole()) {
            live.setGroup(twin, null);
        }
    }
}
