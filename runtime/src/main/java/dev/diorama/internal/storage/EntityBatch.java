package dev.diorama.internal.storage;

import dev.diorama.internal.storage.attached.Group;
import dev.diorama.internal.storage.attached.Notes;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.spi.Columns;
import dev.diorama.spi.EntityRows;
import dev.diorama.spi.Lease;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.ReferenceMapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some entities, lifted out of a world so that copies can be stamped into any world with the same traits. Duplicates,
 * prefab instances and instantiated scenes are all made this way. Immutable once built.
 *
 * <p>A reference in its columns is a member's index plus one, a token for {@link #outsideTarget}, or a handle outside.
 */
public final class EntityBatch {
    /** For columns that belong to no world. */
    public static final EntityRows NO_ENTITIES = new NoEntities();

    private final int[] parents;
    private final int[] links;
    private final boolean[] active;
    private final long[] orders;
    private final @Nullable Notes[] notes;
    private final List<Part> parts = new ArrayList<>();
    private final @Nullable Part[] partsByTrait;
    private final List<Guid> outsideTargets = new ArrayList<>();
    /** Groups over member indexes plus one. */
    private final List<Group> groups = new ArrayList<>();

    /** One trait of the members that have it. */
    private static final class Part {
        final int trait;
        final Columns<?> columns;
        final int[] members;
        final int[] rowOfMember;
        final boolean[] stripped;

        Part(int trait, Columns<?> columns, int[] members, int memberCount) {
            this.trait = trait;
            this.columns = columns;
            this.members = members;
            this.rowOfMember = new int[memberCount];
            this.stripped = new boolean[members.length];
            Arrays.fill(rowOfMember, -1);
        }
    }

    /** Lifts out entities. A parent or an instance root that is not among them is left behind. */
    public EntityBatch(Storage from, long[] entities) {
        Map<Long, Integer> indexes = new HashMap<>();
        for (int member = 0; member < entities.length; member++) {
            indexes.put(entities[member], member);
        }
        parents = new int[entities.length];
        active = new boolean[entities.length];
        orders = new long[entities.length];
        notes = new Notes[entities.length];
        for (int member = 0; member < entities.length; member++) {
            long entity = entities[member];
            parents[member] = indexes.getOrDefault(from.parentLinks.parentOf(entity), -1);
            active[member] = from.parentLinks.isActive(entity);
            orders[member] = from.order(entity);
            Notes kept = from.notes(entity);
            notes[member] = kept == null ? null : kept.forCopy();
            Group group = from.group(entity);
            if (group != null && group.members()[0] == entity) {
                long[] members = group.members().clone();
                Arrays.setAll(members, at -> indexes.getOrDefault(members[at], -1) + 1);
                groups.add(group.over(members));
            }
        }
        links = ParentLinks.patternOf(parents);
        ReferenceMapper lift = (stored, field) -> {
            if (stored < 0) {
                outsideTargets.add(from.references.target(stored));
                return -outsideTargets.size();
            }
            Integer member = indexes.get(stored);
            // A dead handle could name a living entity in the world that a copy goes into.
            return member != null ? member + 1 : from.isAlive(stored) ? stored : 0;
        };
        partsByTrait = new Part[from.registry.types().size()];
        for (int trait = 0; trait < partsByTrait.length; trait++) {
            liftTrait(from, entities, trait, lift);
        }
    }

    private void liftTrait(Storage from, long[] entities, int trait, ReferenceMapper lift) {
        int[] members = IntStream.range(0, entities.length)
                .filter(member -> from.page(entities[member]).holds(trait, Page.row(entities[member])))
                .toArray();
        if (members.length == 0) {
            return;
        }
        Columns<?> columns = from.registry.types().get(trait).newColumns(members.length, NO_ENTITIES);
        Part part = new Part(trait, columns, members, entities.length);
        for (int row = 0; row < members.length; row++) {
            long entity = entities[members[row]];
            columns.reset(row);
            TraitTable.copySaved(columns, row, from.page(entity).columnsFor(trait), Page.row(entity));
            columns.remap(row, lift);
            part.rowOfMember[members[row]] = row;
            part.stripped[row] = !from.traits.has(entity, trait);
        }
        parts.add(part);
        partsByTrait[trait] = part;
    }

    public int size() {
        return parents.length;
    }

    /** The index of a member's parent, or -1. */
    public int parent(int member) {
        return parents[member];
    }

    public boolean isActive(int member) {
        return active[member];
    }

    public @Nullable Notes notes(int member) {
        return notes[member];
    }

    /** The columns that hold a trait, or null if no member has it. */
    public @Nullable Columns<?> columns(int trait) {
        Part part = partsByTrait[trait];
        return part == null ? null : part.columns;
    }

    /** A member's row in a trait's columns, or -1. */
    public int row(int trait, int member) {
        Part part = partsByTrait[trait];
        return part == null ? -1 : part.rowOfMember[member];
    }

    public Guid outsideTarget(long token) {
        return outsideTargets.get((int) (-token - 1));
    }

    /** Whether copies have references that wait to be bound. */
    public boolean refersOutside() {
        return !outsideTargets.isEmpty();
    }

    /** Makes a copy, with runtime-only fields at their defaults. The caller holds the hooks. */
    public long[] stamp(Storage into, Owner owner) {
        long[] entities = new long[parents.length];
        Kind kind = into.spawner.kinds;
        for (int at = 0; at < parts.size(); at++) {
            kind = kind.with(parts.get(at).columns.type().valueClass());
        }
        Lane lane = kind.nextLane();
        for (int member = 0; member < entities.length; member++) {
            entities[member] = into.spawner.spawn(owner, lane);
            if (notes[member] != null) {
                into.setNotes(entities[member], notes[member]);
            }
        }
        if (entities.length > 1) {
            into.parentLinks.tie(entities, links);
        }
        Placer placer = new Placer(into, entities);
        for (int at = 0; at < parts.size(); at++) {
            stampPart(parts.get(at), into, placer);
        }
        for (int member = 0; member < entities.length; member++) {

            // A prefab's members sort ahead of their siblings by a negative order, which every copy keeps.
            if (orders[member] < 0 && parents[member] >= 0) {
                into.pageAt((int) entities[member]).order[Page.row(entities[member])] = orders[member];
            }
        }
        for (int member = 0; member < entities.length; member++) {
            if (!active[member]) {
                into.parentLinks.setActive(entities[member], false);
            }
        }
        for (int at = 0; at < groups.size(); at++) {
            long[] members = groups.get(at).members().clone();
            Arrays.setAll(members, member -> members[member] == 0 ? 0 : entities[(int) members[member] - 1]);
            into.enrol(groups.get(at).over(members));
        }
        return entities;
    }

    private static void stampPart(Part part, Storage into, Placer placer) {
        boolean resets = part.columns.type().hasRuntimeFields();
        boolean remaps = part.columns.type().hasReferences();
        boolean ruled = into.traits.isRuled(part.trait);
        for (int from = 0; from < part.members.length; from++) {
            long entity = placer.entities[part.members[from]];
            int row = Page.row(entity);
            Columns<?> columns = into.pageAt((int) entity).columnsFor(part.trait);
            if (resets) {
                columns.reset(row);
            }
            TraitTable.copySaved(columns, row, part.columns, from);
            if (remaps) {
                placer.referrer = entity;
                columns.remap(row, placer);
                columns.noteReferences(row);
            }
            if (part.stripped[from]) {
                into.references.holdStripped(entity, part.trait);
            } else if (ruled) {
                into.traits.admitCopy(entity, part.trait, columns);
            } else {
                columns.markAdded(row);
            }
        }
    }

    private final class Placer implements ReferenceMapper {
        final Storage into;
        final long[] entities;
        long referrer;

        Placer(Storage into, long[] entities) {
            this.into = into;
            this.entities = entities;
        }

        @Override
        public long map(long stored, ReferenceField field) {
            if (stored < 0) {
                return into.references.await(referrer, outsideTarget(stored));
            }
            return stored <= entities.length ? entities[(int) stored - 1] : stored;
        }
    }

    /** Rows outside a world have none of what a world owns. */
    private static final class NoEntities implements EntityRows {
        @Override
        public int[] generations() {
            return new int[0];
        }

        @Override
        public long[] alive() {
            return new long[0];
        }

        @Override
        public Lease lease() {
            return Lease.unending();
        }

        @Override
        public boolean isActive(int row) {
            return true;
        }

        @Override
        public long parentId(int row) {
            return 0;
        }

        @Override
        public String guid(int row) {
            return "";
        }

        @Override
        public String sourceScene(int row) {
            return "";
        }

        @Override
        public ReferenceMapper referencesWritten(int row) {
            return (given, field) -> given;
        }

        @Override
        public long resolve(long handle) {
            return handle;
        }

        @Override
        public void reindex(int row) {}

        @Override
        public void forgetKept(int row, String trait, String field, boolean inItems) {}
    }
}
