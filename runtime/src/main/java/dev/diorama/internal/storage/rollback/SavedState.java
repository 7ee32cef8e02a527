package dev.diorama.internal.storage.rollback;

import dev.diorama.core.EntityAttributesTrait;
import dev.diorama.core.PrefabInstanceTrait;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.TraitTable;
import dev.diorama.internal.storage.attached.Group;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.identity.GuidMint;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.storage.sets.RowSet;
import dev.diorama.spi.Column;
import dev.diorama.spi.Columns;
import dev.diorama.world.Difference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a save would hold of a world's entities, free of handles and of their order. */
public final class SavedState {
    private static final String ABSENT = "absent";
    private static final Shown NOTHING = new Shown(ABSENT, 0);

    /** A value as a person reads it. Its text may hold handles, so values are compared by their hashes. */
    private record Shown(String text, long hash) {}

    private final Storage storage;
    private final RowSet transients = new RowSet();
    private final ValueHash hasher = new ValueHash(this::targetOf);
    private final long[] traitNames;
    private final int attributes;
    private final int instanceLink;
    private final Columns<?> blankAttributes = EntityAttributesTrait.TYPE.newColumns(1, EntityBatch.NO_ENTITIES);

    public SavedState(Storage storage) {
        this.storage = storage;
        attributes = storage.registry.indexOf(EntityAttributesTrait.TYPE.name());
        instanceLink = storage.registry.indexOf(PrefabInstanceTrait.TYPE.name());
        blankAttributes.reset(0);
        traitNames = storage.registry.types().stream()
                .mapToLong(type -> hashOf(type.name()))
                .toArray();
        int trait = storage.registry.indexOf("Transient");
        for (long root : trait < 0 ? new long[0] : storage.traits.holders(trait).toArray()) {
            storage.parentLinks.collect(root, new LongList(), entity -> {
                boolean isNew = !transients.contains(entity);
                transients.add(entity);
                return isNew;
            });
        }
    }

    private long hashOf(String text) {
        hasher.hash = 0;
        hasher.writeString(text);
        return hasher.hash;
    }

    private @Nullable Guid targetOf(long stored) {
        if (stored < 0) {
            return storage.references.target(stored);
        }
        return storage.guids.ofIfAlive(stored);
    }

    /** Null if the entity lacks the trait. Attributes that say nothing count as none, since a load gives them to all. */
    private @Nullable Columns<?> columnsOf(long entity, int trait) {
        Page page = storage.pageAt((int) entity);
        Columns<?> columns = page.holds(trait, Page.row(entity)) ? page.columns[trait] : null;
        Group group = trait == instanceLink ? storage.group(entity) : null;
        if (group != null && !storage.isAlive(group.members()[0])) {
            // A member that has lost its instance is saved as a plain entity.
            return null;
        }
        return trait == attributes
                        && columns != null
                        && TraitTable.sameSaved(columns, Page.row(entity), blankAttributes, 0)
                ? null
                : columns;
    }

    public long checksum() {
        long[] sum = {0};
        storage.forEach(entity -> sum[0] += transients.contains(entity) ? 0 : GuidMint.scramble(hashOf(entity)));
        return sum[0];
    }

    private long hashOf(long entity) {
        hasher.hash = storage.parentLinks.isActive(entity) ? 1 : 2;
        hasher.add(storage.guids.of(entity));
        hasher.writeEntity(storage.parentLinks.parentOf(entity));
        // Specified, and so the same on every JVM.
        hasher.add(storage.owner(entity).guid.hashCode());
        for (int trait = 0; trait < traitNames.length; trait++) {
            Columns<?> columns = columnsOf(entity, trait);
            if (columns != null) {
                hasher.add(traitNames[trait]);
                List<Column> described = columns.type().columns();
                for (int at = 0; at < described.size(); at++) {
                    if (described.get(at).isSaved()) {
                        hasher.add(described.get(at), columns.array(at), Page.row(entity));
                    }
                }
            }
        }
        return hasher.hash;
    }

    private List<Long> entitiesInOrder() {
        List<Long> entities = new ArrayList<>();
        storage.forEach(entities::add);
        entities.removeIf(transients::contains);
        entities.sort(Comparator.comparingLong(storage::rank));
        return entities;
    }

    private long twinOf(SavedState other, long entity) {
        long twin = storage.guids.find(other.storage.guids.of(entity));
        return twin == 0 || transients.contains(twin) ? 0 : twin;
    }

    /** The oldest entity that differs, or null. */
    public @Nullable Difference firstDifference(SavedState other) {
        if (!storage.registry.types().equals(other.storage.registry.types())) {
            throw new IllegalArgumentException("Only worlds with the same traits can be compared.");
        }
        for (long entity : entitiesInOrder()) {
            long twin = other.twinOf(this, entity);
            if (twin == 0) {
                return at(entity, "", "there", ABSENT);
            }
            if (hashOf(entity) != other.hashOf(twin)) {
                Map<String, Shown> ours = describe(entity);
                Map<String, Shown> theirs = other.describe(twin);
                String part = Stream.concat(ours.keySet().stream(), theirs.keySet().stream())
                        .filter(key -> ours.getOrDefault(key, NOTHING).hash != theirs.getOrDefault(key, NOTHING).hash)
                        .findFirst()
                        .orElse("");
                return at(entity, part, ours.getOrDefault(part, NOTHING).text, theirs.getOrDefault(part, NOTHING).text);
            }
        }
        return other.entitiesInOrder().stream()
                .filter(entity -> twinOf(other, entity) == 0)
                .findFirst()
                .map(entity -> other.at(entity, "", ABSENT, "there"))
                .orElse(null);
    }

    private Difference at(long entity, String part, String one, String other) {
        String name = columnsOf(entity, attributes < 0 ? 0 : attributes) instanceof EntityAttributesTrait.Storage named
                ? named.name[Page.row(entity)]
                : "";
        return new Difference(storage.guids.of(entity).toString(), name, part, one, other);
    }

    private Map<String, Shown> describe(long entity) {
        Map<String, Shown> parts = new LinkedHashMap<>();
        parts.put("parent", shown(nameOf(storage.parentLinks.parentOf(entity))));
        parts.put("active", shown(Boolean.toString(storage.parentLinks.isActive(entity))));
        parts.put("scene", shown(storage.owner(entity).guid));
        for (int trait = 0; trait < traitNames.length; trait++) {
            Columns<?> columns = columnsOf(entity, trait);
            if (columns != null) {
                parts.put(columns.type().name(), shown("there"));
                List<Column> described = columns.type().columns();
                for (int at = 0; at < described.size(); at++) {
                    if (described.get(at).isSaved()) {
                        parts.put(
                                columns.type() + "." + described.get(at).path(),
                                shown(described.get(at), columns.array(at), Page.row(entity)));
                    }
                }
            }
        }
        return parts;
    }

    private String nameOf(long stored) {
        return Objects.toString(targetOf(stored), "none");
    }

    private Shown shown(String text) {
        return new Shown(text, hashOf(text));
    }

    private Shown shown(Column column, Object array, int row) {
        hasher.hash = 0;
        hasher.add(column, array, row);
        String text;
        if (array instanceof Object[] objects) {
            text = Arrays.deepToString(new Object[] {objects[row]}).replaceAll("(?s)^.|.$", "");
        } else if (array instanceof float[] floats) {
            text = Float.toString(floats[row]);
        } else if (array instanceof double[] doubles) {
            text = Double.toString(doubles[row]);
        } else if (array instanceof boolean[] flags) {
            text = Boolean.toString(flags[row]);
        } else {
            long value = ValueHash.wholeNumber(array, row);
            text = column.kind() == Column.Kind.REFERENCE ? nameOf(value) : Long.toString(value);
        }
        return new Shown(text, hasher.hash);
    }
}
