package dev.diorama.internal.storage.identity;

import dev.diorama.annotations.OnMissing;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.storage.sets.RowSet;
import dev.diorama.spi.Columns;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.TraitType;
import dev.diorama.spi.Values;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * References whose target is not loaded. The column holds a negative number for the target's guid, so the reference
 * moves with its list item, is copied with its row and is gone the moment the game writes over it. That is a token while
 * its file is being read, and after the first {@link #bind} one of the {@link WaitingHandles}, which games see.
 */
public final class References {
    /** Finds the target of a waiting reference. */
    @FunctionalInterface
    public interface Resolver {
        /** The target's handle, or 0 to go on waiting. The index is a token's in {@link References#tokens}, or -1. */
        long resolve(int index, Guid target, long referrer, TraitType<?> trait, ReferenceField field);
    }

    private final Storage storage;
    final int[] traits;
    public final WaitingHandles handles;

    /** Entities that were given a waiting handle which strips its trait. */
    public final LongList stripsDue = new LongList();

    private List<Guid> tokens = new ArrayList<>();
    final Waiters waiters;

    public References(Storage storage, WaitingHandles handles) {
        this.handles = handles;
        this.storage = storage;
        this.waiters = new Waiters(storage);
        List<TraitType<?>> types = storage.registry.types();
        this.traits = IntStream.range(0, types.size())
                .filter(trait -> types.get(trait).hasReferences())
                .toArray();
    }

    /** A token for a reference that {@code referrer} is being read with. It is valid until the next {@link #bind}. */
    public long tokenFor(long referrer, Guid target) {
        markWaiting(referrer);
        tokens.add(target);
        return -tokens.size();
    }

    /** The waiting handle to store in a reference of {@code referrer}. */
    public long await(long referrer, Guid target) {
        markWaiting(referrer);
        return handles.of(target);
    }

    /** The same for a trait that is in use, which {@link #stripDue} takes away if it cannot do without the target. */
    public long await(long referrer, Guid target, ReferenceField field) {
        return accept(referrer, handles.of(target), field);
    }

    /** What to store for a waiting handle that the game writes. Locked, since a parallel loop may write one. */
    synchronized long accept(long referrer, long handle, ReferenceField field) {
        Guid target = handles.targetOf(handle);
        if (target == null) {
            throw Values.noEntity(handle, field.path());
        }
        long arrived = storage.guids.find(target);
        if (arrived != 0) {
            return arrived;
        }
        markWaiting(referrer);
        if (field.onMissing() == OnMissing.STRIP_TRAIT) {
            stripsDue.add(referrer);
        }
        return handle;
    }

    /** The target of a waiting handle if it has arrived, or else the handle. Locked like {@link #accept}. */
    public synchronized long resolve(long handle) {
        Guid target = handles.targetOf(handle);
        long arrived = target == null ? 0 : storage.guids.find(target);
        return arrived != 0 ? arrived : handle;
    }

    /** Strips the traits that {@link #accept} could not, because the game was in the middle of writing them. */
    public void stripDue() {
        if (!stripsDue.isEmpty() && storage.revision.frozenBy == null) {
            long[] due = Arrays.stream(stripsDue.toArray())
                    .filter(storage::isAlive)
                    .distinct()
                    .toArray();
            stripsDue.truncate(0);
            bind(due);
        }
    }

    /** Whether this is a waiting handle, even if its target has since arrived. */
    public boolean isWaitingHandle(long handle) {
        return handle < 0 && handles.targetOf(handle) != null;
    }

    /** Whether any reference has ever waited for this guid. */
    public boolean wasAwaited(Guid target) {
        return handles.wasAwaited(target);
    }

    /** Gives the target of each reference that is waiting. */
    public void forEachAwaited(Consumer<Guid> action) {
        for (long referrer : waiting().toArray()) {
            remap(referrer, (stored, field) -> {
                if (stored < 0) {
                    action.accept(target(stored));
                }
                return stored;
            });
        }
    }

    /** Has the next binding look at an entity whose references have been replaced. */
    public void markWaiting(long referrer) {
        waiters.makeDue(referrer);
        markStillWaiting(referrer);
    }

    private void markStillWaiting(long referrer) {
        Page page = storage.page(referrer);
        Bits.set(page.waiting, Page.row(referrer));
        page.anyWaiting = true;
    }

    /** The guid that a token or a waiting handle stands for. */
    public Guid target(long stored) {
        return isToken(stored) ? tokens.get((int) (-stored - 1)) : Objects.requireNonNull(handles.targetOf(stored));
    }

    private static boolean isToken(long stored) {
        return stored < 0 && stored > Values.FIRST_WAITING;
    }

    /** The guid of each token. Not a copy. */
    public List<Guid> tokens() {
        return tokens;
    }

    /** Takes over the tokens and the waiting references of a staging storage whose pages and guids have just joined. */
    public void absorb(Storage staging) {
        int offset = tokens.size();
        LongList waiting = staging.references.waiting();
        for (int at = 0; at < waiting.size(); at++) {
            waiters.makeDue(waiting.get(at));
            if (offset > 0) {
                remap(waiting.get(at), (stored, field) -> isToken(stored) ? stored - offset : stored);
            }
        }
        tokens.addAll(staging.references.tokens);
        waiters.joined(staging);
    }

    /** Binds every waiting reference whose target is in this world. */
    public void bind() {
        RowSet due = waiters.takeDue();
        if (!due.isEmpty()) {
            bindWithTokens(due.livingIn(storage), inThisWorld());
        }
        waiters.bound();
    }

    private Resolver inThisWorld() {
        return (index, target, referrer, trait, field) -> storage.guids.find(target);
    }

    /** Binds what the resolver finds, then strips and restores traits as their references require. */
    public void bind(Resolver resolver) {
        waiters.takeDue();
        bindWithTokens(waiting(), resolver);
        waiters.bound();
    }

    private void bindWithTokens(LongList referrers, Resolver resolver) {
        Binder binder = new Binder(resolver, tokens);
        tokens = new ArrayList<>();
        bind(referrers, binder);
    }

    /** Binds the waiting references of some entities, and leaves all others alone. */
    public void bind(long[] entities) {
        LongList waiting = new LongList();
        Arrays.stream(entities).forEach(waiting::add);
        bind(waiting, new Binder(inThisWorld(), tokens));
    }

    private void bind(LongList waiting, Binder binder) {
        LongList flips = new LongList();
        for (int at = 0; at < waiting.size(); at++) {
            Bits.clear(storage.page(waiting.get(at)).waiting, Page.row(waiting.get(at)));
            for (int trait : traits) {
                if (binder.bindNeedsFlip(waiting.get(at), trait)) {
                    flips.add(waiting.get(at));
                    flips.add(trait);
                }
            }
        }
        int held = storage.hooks.hold();
        try {
            for (int at = 0; at < flips.size(); at += 2) {
                flip(flips.get(at), (int) flips.get(at + 1));
            }
        } finally {
            storage.hooks.release(held);
        }
    }

    private void flip(long entity, int trait) {
        if (!storage.isAlive(entity)) {
            return;
        }
        Page page = storage.page(entity);
        int row = Page.row(entity);
        Columns<?> columns = page.columnsFor(trait);
        storage.revision.count++;
        if (columns.has(row)) {
            Object old = storage.hooks.valueToRelease(page, trait, columns, row);
            columns.markRemoved(row);
            page.setUnannounced(trait, row, false);
            page.setStripped(trait, row, true);
            resetRuntimeFields(columns, row);
            storage.hooks.removed(entity, trait, old, HookCause.REMOVED);
        } else if (page.isStripped(trait, row)) {
            page.setStripped(trait, row, false);
            storage.traits.admit(entity, trait, columns);
        }
    }

    private static <T> void resetRuntimeFields(Columns<T> columns, int row) {
        Columns<T> saved = columns.type().newColumns(1, EntityBatch.NO_ENTITIES);
        saved.reset(0);
        saved.copySaved(0, columns, row);
        columns.reset(row);
        columns.copySaved(row, saved, 0);
    }

    private LongList waiting() {
        LongList found = new LongList();
        for (int index = storage.numbers.nextSetBit(0); index >= 0; index = storage.numbers.nextSetBit(index + 1)) {
            Page page = storage.pageAt(index << Page.SHIFT);
            for (int row = page.anyWaiting ? Bits.next(page.waiting, 0) : -1;
                    row >= 0;
                    row = Bits.next(page.waiting, row + 1)) {
                found.add(page.entity(row));
            }
        }
        return found;
    }

    /** Passes every reference of an entity through a mapper, those of stripped traits too. */
    public void remap(long entity, ReferenceMapper mapper) {
        Page page = storage.page(entity);
        for (int trait : traits) {
            if (page.holds(trait, Page.row(entity))) {
                page.columnsFor(trait).remap(Page.row(entity), mapper);
            }
        }
    }

    /** Notes that a row filled by copying waits for a target that strips it. */
    public void holdStripped(long entity, int trait) {
        storage.page(entity).setStripped(trait, Page.row(entity), true);
        storage.page(entity).columnsFor(trait).markWritten(Page.row(entity));
    }

    private final class Binder implements ReferenceMapper {
        private final Resolver resolver;
        private final List<Guid> oldTokens;
        private long referrer;
        private int trait;
        private boolean bound;
        private boolean strip;

        Binder(Resolver resolver, List<Guid> oldTokens) {
            this.resolver = resolver;
            this.oldTokens = oldTokens;
        }

        /** Binds one trait of one entity, and tells whether it must now be stripped or restored. */
        boolean bindNeedsFlip(long entity, int traitIndex) {
            Page page = storage.page(entity);
            int row = Page.row(entity);
            if (!page.holds(traitIndex, row)) {
                return false;
            }
            referrer = entity;
            trait = traitIndex;
            bound = false;
            strip = false;
            Columns<?> columns = page.columnsFor(traitIndex);
            columns.remap(row, this);
            if (bound) {
                columns.noteReferences(row);
                columns.markWritten(row);
            }
            return strip == columns.has(row);
        }

        @Override
        public long map(long stored, ReferenceField field) {
            if (stored > 0) {
                return stored;
            }
            int index = isToken(stored) ? (int) (-stored - 1) : -1;
            Guid target = index < 0 ? target(stored) : oldTokens.get(index);
            long found = resolver.resolve(
                    index, target, referrer, storage.registry.types().get(trait), field);
            if (found != 0) {
                bound = true;
                return found;
            }
            strip |= field.onMissing() == OnMissing.STRIP_TRAIT;
            markStillWaiting(referrer);
            waiters.add(referrer, target);
            return handles.of(target);
        }
    }
}
