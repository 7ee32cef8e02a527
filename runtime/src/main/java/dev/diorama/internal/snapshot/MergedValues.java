package dev.diorama.internal.snapshot;

import dev.diorama.core.EntityAttributesTrait;
import dev.diorama.core.PrefabInstanceTrait;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.TraitTable;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.spi.Columns;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Copies the traits of a snapshot's entities onto their live twins, and marks only those that differ. */
final class MergedValues {
    private final Storage live;
    private final Storage staged;
    private final Twins twins;
    private final Predicate<String> speaksFor;
    private final boolean renames;
    private final TraitWriter writer;

    /** By trait index: a row in which to turn a staged entity's references into live ones, leaving the snapshot as it is. */
    private final @Nullable Columns<?>[] scratch;

    private final TraitsOfPage stagedTraits = new TraitsOfPage();

    MergedValues(Storage live, Storage staged, Twins twins, Predicate<String> speaksFor) {
        this.live = live;
        this.staged = staged;
        this.twins = twins;
        this.speaksFor = speaksFor;
        renames = speaksFor.test(TraitWriter.ATTRIBUTES);
        writer = new TraitWriter(live.registry);
        scratch = new Columns<?>[live.registry.types().size()];
    }

    void copy(long entity, long twin, boolean wasMade) {
        Page from = staged.pageAt((int) entity);
        Page to = live.page(twin);
        int row = Page.row(twin);
        for (int trait : stagedTraits.of(from)) {
            boolean isNew = !to.holds(trait, row);
            Columns<?> source = from.columnsFor(trait);
            if (!from.holds(trait, Page.row(entity)) || !isWanted(source, entity, isNew, wasMade)) {
                continue;
            }
            int sourceRow = Page.row(entity);
            if (source.type().hasReferences()) {
                source = withLiveReferences(trait, source, sourceRow, twin);
                sourceRow = 0;
            }
            Columns<?> columns = to.columnsFor(trait);
            if (isNew) {
                columns.reset(row);
            }
            if (isNew || !TraitTable.sameSaved(columns, row, source, sourceRow)) {
                TraitTable.copySaved(columns, row, source, sourceRow);
                columns.markWritten(row);
                columns.noteReferences(row);
            }
            if (isNew) {
                live.traits.admitCopy(twin, trait, columns);
            }
        }
    }

    private Columns<?> withLiveReferences(int trait, Columns<?> source, int row, long twin) {
        Columns<?> copy =
                scratch[trait] != null ? scratch[trait] : source.type().newColumns(1, EntityBatch.NO_ENTITIES);
        scratch[trait] = copy;
        TraitTable.copySaved(copy, 0, source, row);
        copy.remap(0, (stored, field) -> {
            if (stored > 0 && (!staged.isAlive(stored) || twins.twinOf(stored) != 0)) {
                return staged.isAlive(stored) ? twins.twinOf(stored) : 0;
            }
            if (stored > 0) {
                // A transient that code made, which the snapshot cannot bring back.
                return live.references.await(twin, staged.guids.of(stored), field);
            }
            long found = live.guids.find(staged.references.target(stored));
            return found != 0 ? found : live.references.await(twin, staged.references.target(stored));
        });
        return copy;
    }

    private boolean isWanted(Columns<?> columns, long entity, boolean isNew, boolean wasMade) {
        if (isNew && columns.type() == PrefabInstanceTrait.TYPE) {
            // Saved, the link of a member that has lost its instance would expand the whole prefab again.
            Instance instance = Instance.of(staged, entity);
            if (instance != null && !staged.isAlive(instance.root())) {
                return false;
            }
        }
        if (columns instanceof EntityAttributesTrait.Storage) {
            // Every entry has attributes, if only to hold its guid.
            return (renames || wasMade)
                    && (!isNew || !TraitTable.sameSaved(columns, Page.row(entity), writer.blankAttributes, 0));
        }
        return isNew || speaksFor.test(columns.type().name());
    }
}
