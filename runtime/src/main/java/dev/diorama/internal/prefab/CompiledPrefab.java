package dev.diorama.internal.prefab;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.GuidPaths;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.format.Resources.Resource;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Group;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.WritableEntity;
import dev.diorama.spi.Columns;
import dev.diorama.trait.TraitRegistry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A prefab compiled once, nested ones flattened into it, so that an instance is a copy of columns. Member 0 is the root.
 *
 * @param hash changes when this prefab or one inside it does
 * @param indexes by member key; the root of a nested instance has a key in each prefab that it belongs to
 * @param nested the instances that this prefab's own rows and added nodes make
 */
public record CompiledPrefab(
        String guid,
        String hash,
        EntityBatch batch,
        List<Member> members,
        Map<String, Integer> indexes,
        List<Nested> nested,
        GuidPaths guidPaths,
        Set<Resource> assets)
        implements Instantiable {

    /** A localId among the rows at a path of nested instances; the path is empty for the prefab's own rows. */
    public record Address(String path, String id) {
        public String key() {
            return path.isEmpty() ? id : path + "." + id;
        }

        Address under(String instanceKey) {
            return new Address(path.isEmpty() ? instanceKey : instanceKey + "." + path, id);
        }
    }

    /**
     * How deltas name a member.
     *
     * @param place for removing it or adding under it
     * @param traits for overriding it: the innermost prefab's row, where the member is the root of a nested instance
     * @param guidSteps what follows the root's guid in the seed of the member's
     */
    public record Member(Address place, Address traits, String guidSteps) {}

    /**
     * An instance inside the prefab, kept so that the prefab can be written again from an instance of it.
     *
     * @param members this compiled prefab's index for each of the inner one's members, or -1
     * @param notes what each had kept as part of that instance, marks included
     */
    record Nested(CompiledPrefab compiled, List<Integer> members, List<PreservedData> notes) {}

    /** The entities that one stamping made. */
    @SuppressWarnings("ArrayRecordComponent")
    public // Never compared, and never changed.
    record Instance(CompiledPrefab compiled, long[] members) implements Group {
        @Override
        public String guidOf(int member, String rootGuid) {
            return guidAt(rootGuid, compiled.members.get(member).guidSteps());
        }

        public static String guidAt(String rootGuid, String guidPath) {
            return Guids.hash(rootGuid + "|" + guidPath);
        }

        @Override
        public Group over(long[] others) {
            return new Instance(compiled, others);
        }

        public long root() {
            return members[0];
        }

        /** The index of an entity that is one of the members. */
        public int indexOf(long entity) {
            int index = 0;
            while (members[index] != entity) {
                index++;
            }
            return index;
        }

        public static @Nullable Instance of(Storage storage, long entity) {
            return (Instance) storage.group(entity);
        }
    }

    @Override
    public long[] stamp(Storage storage, Owner owner) {
        long[] entities = batch.stamp(storage, owner);
        storage.enrol(new Instance(this, entities));
        return entities;
    }

    /** Whether the prefab gives a member the trait with this current name. */
    public boolean supplies(int member, String trait, TraitRegistry registry) {
        int index = registry.indexOf(trait);
        return (index >= 0 && batch.row(index, member) >= 0)
                || PreservedData.of(batch.notes(member)).traits.containsKey(trait);
    }

    /** Whether this is, or at any depth holds, the prefab with a guid. */
    public boolean contains(String prefab) {
        return guid.equals(prefab)
                || nested.stream().anyMatch(inner -> inner.compiled().contains(prefab));
    }

    /** What an instance's member gets from the prefab, with references to other members as their keys. */
    public ObjectNode traitsOf(int member, TraitWriter writer) {
        ObjectNode traits = writer.treeOfAll(subject(
                member, other -> other < 0 ? "" : members.get(other).place().key()));
        traits.remove(TraitWriter.PREFAB_INSTANCE);
        return traits;
    }

    /** A member as the prefab has it, with references to other members spelled as an instance would. */
    public WritableEntity subject(int member, IntFunction<Object> spellMember) {
        return new WritableEntity() {
            @Override
            public @Nullable Columns<?> columns(int trait) {
                return batch.row(trait, member) < 0 ? null : batch.columns(trait);
            }

            @Override
            public int row(int trait) {
                return batch.row(trait, member);
            }

            @Override
            public PreservedData kept() {
                return PreservedData.of(batch.notes(member));
            }

            @Override
            public boolean isActive() {
                return batch.isActive(member);
            }

            @Override
            public Object spell(long stored) {
                if (stored < 0) {
                    return batch.outsideTarget(stored).toString();
                }
                return spellMember.apply(stored == 0 || stored > members.size() ? -1 : (int) stored - 1);
            }
        };
    }
}
