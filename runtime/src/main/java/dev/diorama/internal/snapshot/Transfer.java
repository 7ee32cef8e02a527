package dev.diorama.internal.snapshot;

import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes entities of the live world what some record of them says, matching them by guid. It holds the order of the steps,
 * in which none makes a cycle, destroys what is only moving away, or lets an add hook see an entity half restored.
 *
 * @param <S> what is recorded of one entity
 */
public abstract class Transfer<S> {
    protected final Storage live;

    /** In the order that they are made and placed. */
    protected final List<S> states = new ArrayList<>();

    protected Transfer(Storage live) {
        this.live = live;
    }

    /** The live entity that has the state's guid, or 0 until there is one. */
    protected abstract long twinOf(S state);

    protected abstract Guid guidOf(S state);

    /** The scene that it is to be in. */
    protected abstract Owner ownerOf(S state, long twin);

    /** The live entity that it is to be under, or 0. */
    protected abstract long parentOf(S state, long twin);

    /** Destroys and removes what the record lacks, once all that moves has let go of its parent. */
    protected abstract void clearAway();

    /** Tells of an entity that had to be made. */
    protected void spawned(S state, long twin) {}

    /** Runs when every entity exists. */
    protected abstract void copyTraits(S state, long twin);

    /** Runs when the entity is in its place. */
    protected abstract void finish(S state, long twin);

    /** What add hooks are told about an entity, or null if it is none of these. */
    protected abstract @Nullable HookCause causeOf(long entity);

    /** Makes the changes. */
    protected final void transfer() {
        live.beginStructuralChange();
        int held = live.hooks.hold();
        try {
            forEachTwin(this::detach);
            clearAway();
            states.forEach(this::bringIn);
            copyAllTraits();
            forEachTwin(this::attach);
            live.references.bind();
            live.hooks.explain(held, (entity, trait) -> causeOf(entity));
        } finally {
            live.hooks.release(held);
        }
    }

    protected void copyAllTraits() {
        forEachTwin(this::copyTraits);
    }

    /** Skips entities that are yet to be made, or that a hook has destroyed meanwhile. */
    protected final void forEachTwin(ObjLongConsumer<S> action) {
        for (S state : states) {
            long twin = twinOf(state);
            if (live.isAlive(twin)) {
                action.accept(state, twin);
            }
        }
    }

    private void detach(S state, long twin) {
        if (live.parentLinks.parentOf(twin) != parentOf(state, twin) || live.owner(twin) != ownerOf(state, twin)) {
            live.parentLinks.setParent(twin, 0);
        }
    }

    private void bringIn(S state) {
        long twin = twinOf(state);
        Owner owner = ownerOf(state, twin);
        if (!live.isAlive(twin)) {
            twin = live.spawner.spawn(owner);
            live.guids.assign(twin, guidOf(state));
            spawned(state, twin);
        } else if (live.owner(twin) != owner) {
            for (long moved : live.parentLinks.subtree(twin)) {
                live.holdings.move(moved, owner);
            }
        }
    }

    private void attach(S state, long twin) {
        long parent = parentOf(state, twin);
        if (live.parentLinks.parentOf(twin) != parent && fits(twin, parent)) {
            live.parentLinks.setParent(twin, parent);
        }
        if (live.isAlive(twin)) {
            finish(state, twin);
        }
    }

    /** The world may have moved on, so that the parent is gone, elsewhere or below its child. */
    private boolean fits(long child, long parent) {
        try {
            live.parentLinks.requireFitParent(child, parent);
            return parent != 0;
        } catch (IllegalArgumentException unfit) {
            return false;
        }
    }
}
