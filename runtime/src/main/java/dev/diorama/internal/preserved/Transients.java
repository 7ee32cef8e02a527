package dev.diorama.internal.preserved;

import dev.diorama.core.EntityAttributesTrait;
import dev.diorama.core.Transient;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.TraitTable;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.ReferenceNames;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.WorldEntity;
import dev.diorama.internal.write.WritableEntity;
import dev.diorama.spi.Columns;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The entities in {@code Transient} subtrees, of which nothing that play does is saved. Those that a file brought are
 * written as it had them, and the others not at all.
 */
public final class Transients {
    public static final Transients NONE = new Transients();

    /** Made by code, or below one that was and no transient entry of their own. */
    public final Set<Long> unsaved = new HashSet<>();

    private final Set<Long> all = new HashSet<>();

    private Transients() {}

    public static Transients in(Storage storage) {
        Transients found = new Transients();
        int trait = storage.registry.indexOf(Transient.class);
        for (long root : storage.traits.holders(trait).toArray()) {
            storage.parentLinks.collect(root, new LongList(), found.all::add);
        }
        for (long entity : found.all) {
            if (PreservedData.of(storage, entity).authored == null && !found.isPrefabsOwn(storage, entity, trait)) {
                storage.parentLinks.collect(
                        entity,
                        new LongList(),
                        below -> !isOwnEntry(storage, below, trait) && found.unsaved.add(below));
            }
        }
        return found;
    }

    private static boolean isOwnEntry(Storage storage, long entity, int trait) {
        return PreservedData.of(storage, entity).authored != null
                && storage.traits.has(entity, trait)
                && !storage.isMember(entity);
    }

    /** Whether a prefab makes this member transient, in an instance that is saved. */
    private boolean isPrefabsOwn(Storage storage, long entity, int trait) {
        CompiledPrefab.Instance instance = CompiledPrefab.Instance.of(storage, entity);
        if (instance == null || !storage.isMember(entity) || all.contains(instance.root())) {
            return false;
        }
        EntityBatch prefab = instance.compiled().batch();
        int member = instance.indexOf(entity);
        while (member >= 0 && prefab.row(trait, member) < 0) {
            member = prefab.parent(member);
        }
        return member >= 0;
    }

    public Set<Long> all() {
        return all;
    }

    public boolean contains(long entity) {
        return !all.isEmpty() && all.contains(entity);
    }

    /** Takes the entity's traits, as they are now, for what its file says. */
    public static void keepAsAuthored(Storage storage, TraitWriter writer, long entity) {
        WritableEntity now = new WorldEntity(storage, new ReferenceNames(storage, Set.of()), entity);
        Columns<?> attributes = EntityAttributesTrait.TYPE.newColumns(1, EntityBatch.NO_ENTITIES);
        Columns<?> own = now.columns(writer.attributes);
        attributes.reset(0);
        if (own != null) {
            TraitTable.copySaved(attributes, 0, own, now.row(writer.attributes));
        }
        // Trees name their targets by guid, so they stay right whatever is unloaded.
        PreservedData notes = now.kept().with(copy -> {
            writer.treeOfAll(now).properties().forEach(trait -> copy.traits.put(trait.getKey(), trait.getValue()));
            copy.authored = null;
        });
        PreservedData.edit(
                storage, entity, kept -> kept.authored = new PreservedData.Authored(notes, attributes, now.isActive()));
    }

    /** The entity as it is written: in its present place, and otherwise as its file had it. */
    public static WritableEntity asAuthored(
            WritableEntity now, PreservedData.Authored authored, int attributes, boolean hasSavedParent) {
        return new WritableEntity() {
            @Override
            public @Nullable Columns<?> columns(int trait) {
                return trait == attributes ? authored.attributes() : null;
            }

            @Override
            public PreservedData kept() {
                return authored.notes();
            }

            @Override
            public boolean isActive() {
                return authored.active();
            }

            @Override
            public Object parent() {
                return hasSavedParent ? now.parent() : "";
            }

            @Override
            public String guid() {
                return now.guid();
            }
        };
    }
}
