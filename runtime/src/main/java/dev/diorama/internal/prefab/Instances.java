package dev.diorama.internal.prefab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.PrefabInstance;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.PreservedData.Mark;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.TraitTable;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.RowSet;
import dev.diorama.internal.write.ReferenceNames;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.WorldEntity;
import dev.diorama.internal.write.WritableEntity;
import dev.diorama.spi.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Questions about, and edits to, the prefab instances of a live world. Traits and fields go by their saved names. */
public final class Instances {
    private final Storage storage;
    private final TraitWriter writer;

    public Instances(Storage storage) {
        this.storage = storage;
        this.writer = new TraitWriter(storage.registry);
    }

    /** The living root of the outermost instance that the entity is a member of, or 0. */
    public long rootOf(long entity) {
        Instance instance = Instance.of(storage, entity);
        return instance != null && storage.isAlive(instance.root()) ? instance.root() : 0;
    }

    /** The living member with this key, or 0. From the root of a nested instance, keys are that prefab's own. */
    public long member(long root, String key) {
        Instance instance = require(root);
        int at = instance.indexOf(root);
        String prefix =
                at == 0 ? "" : instance.compiled().members().get(at).place().key() + ".";
        Integer index = instance.compiled().indexes().get(prefix + key);
        return index != null && storage.isAlive(instance.members()[index]) ? instance.members()[index] : 0;
    }

    /** The fields by trait that a save would write as the member's overrides. */
    public ObjectNode overridesOf(long member) {
        return Overrides.between(writer, original(member), live(member), PreservedData.of(storage, member).marks)
                .traits();
    }

    public void mark(long member, String trait, String field) {
        require(member);
        ObjectNode traits = JsonTrees.object();
        JsonTrees.objectIn(traits, trait).put(field, true);
        Overrides.markAll(storage, member, traits);
    }

    /** Gives a field the prefab's value again and drops its mark. */
    public void revert(long member, String trait, String field) {
        JsonNode value = writer.treeOfAll(original(member)).path(trait).path(field);
        if (value.isMissingNode()) {
            throw new IllegalArgumentException("The prefab gives this member no " + trait + "." + field + ".");
        }
        ObjectNode traits = JsonTrees.object();
        JsonTrees.objectIn(traits, trait).set(field, value);
        int index = storage.registry.indexOf(trait);
        if (index >= 0 && !storage.page(member).holds(index, Page.row(member))) {
            throw new IllegalArgumentException("The member has no " + trait + " any more.");
        }
        Overrides.read(storage, writer, member, traits, "", new LoadFindings());
        if (index >= 0) {
            storage.page(member).columnsFor(index).markWritten(Page.row(member));
        }
        PreservedData.edit(storage, member, kept -> {
            kept.marks = new HashSet<>(kept.marks);
            kept.marks.remove(new Mark(trait, field));
        });
        storage.references.bind();
    }

    private WritableEntity original(long member) {
        Instance instance = require(member);
        ReferenceNames spelling = new ReferenceNames(storage, Set.of());
        return instance.compiled()
                .subject(instance.indexOf(member), other -> spelling.of(other < 0 ? 0 : instance.members()[other]));
    }

    private WritableEntity live(long member) {
        return new WorldEntity(storage, new ReferenceNames(storage, Set.of()), member);
    }

    private Instance require(long entity) {
        Instance instance = Instance.of(storage, entity);
        if (instance == null) {
            throw new IllegalArgumentException("The entity is not part of a prefab instance.");
        }
        return instance;
    }

    /**
     * Called before entities go to another scene. An instance is one entry of one file, so the members that this parts
     * from their root become plain entities, under the guids that they had.
     */
    public void splitOff(long[] leaving) {
        RowSet going = new RowSet();

        Set<Instance> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Instance> touched = new ArrayList<>();
        for (long entity : leaving) {
            going.add(entity);
            Instance instance = Instance.of(storage, entity);
            if (instance != null && storage.isAlive(instance.root()) && seen.add(instance)) {
                touched.add(instance);
            }
        }
        for (Instance instance : touched) {
            long[] members = instance.members().clone();
            for (int at = 1; at < members.length; at++) {
                if (storage.isAlive(members[at]) && going.contains(members[at]) != going.contains(members[0])) {
                    release(storage, members[at]);
                    members[at] = 0;
                }
            }
            if (!Arrays.equals(members, instance.members())) {
                storage.enrol(instance.over(members));
            }
        }
    }

    /** Makes a member a plain entity, under the guid that it has. */
    public static void release(Storage storage, long member) {
        // Asking fixes the guid while it can still be derived.
        storage.guids.of(member);
        storage.setGroup(member, null);
        storage.traits.remove(member, storage.registry.indexOf(PrefabInstance.class));
    }

    /** Makes entities that were just saved as a prefab the members of its new compiled prefab, with nothing overridden. */
    static void relink(Storage storage, long root, CompiledPrefab compiled, Map<Long, String> keys) {
        for (long saved : keys.keySet()) {
            Instance former = Instance.of(storage, saved);
            for (long member : former != null && former.root() == saved ? former.members() : new long[0]) {
                // One that was moved out of the subtree is a plain entity from now on, under the guid that it had.
                if (storage.isAlive(member) && !keys.containsKey(member)) {
                    release(storage, member);
                }
            }
        }
        Guid rootGuid = storage.guids.of(root);
        long[] members = new long[compiled.members().size()];
        keys.forEach((entity, key) -> {
            Integer index = compiled.indexes().get(key);
            if (index != null) {
                members[index] = entity;
            }
        });
        int link = storage.registry.indexOf(PrefabInstance.class);
        for (int index = 0; index < members.length; index++) {
            long member = members[index];
            if (member == 0) {
                continue;
            }
            boolean isRoot = index == 0;
            PreservedData.edit(storage, member, kept -> {
                kept.marks = Set.of();
                kept.leftover = isRoot ? kept.leftover : null;
            });
            if (!isRoot) {
                storage.setOrder(member, index - members.length);
            }
            Columns<?> links = compiled.batch().columns(link);
            if (links != null && compiled.batch().row(link, index) >= 0) {
                storage.traits.addDefault(member, link);
                Columns<?> columns = storage.page(member).columnsFor(link);
                TraitTable.copySaved(
                        columns, Page.row(member), links, compiled.batch().row(link, index));
                columns.remap(Page.row(member), (stored, field) -> members[(int) stored - 1]);
                columns.noteReferences(Page.row(member));
            }
        }
        Instance instance = new Instance(compiled, members);
        storage.enrol(instance);
        for (int index = 1; index < members.length; index++) {
            // A member that left the instance still has the guid of its old place, which a new one may now have.
            long holder = storage.guids.find(Guid.of(instance.guidOf(index, rootGuid.toString())));
            if (holder != 0 && !keys.containsKey(holder)) {
                storage.guids.assign(holder, Guid.of(UUID.randomUUID().toString()));
            }
        }
        storage.guids.assign(members[0], rootGuid);
    }
}
