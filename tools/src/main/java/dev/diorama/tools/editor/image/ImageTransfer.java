package dev.diorama.tools.editor.image;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.prefab.Overrides;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.storage.LongList;
import dev.diorama.internal.storage.Owner;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.spi.Columns;
import dev.diorama.tools.editor.image.EntityImage.Membership;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of {@link EntityImages#apply}. */
final class ImageTransfer {
    private static final EntityImage BLANK =
            new EntityImage("", "", 0, JsonTrees.object(), PreservedData.NOTHING, null);

    /** A living entity on its way from one image to another, with the notes that it had at the start. */
    private record Move(long entity, EntityImage from, EntityImage to, PreservedData notes) {
        boolean isNew() {
            return from == BLANK;
        }

        boolean changesPlace() {
            return isNew() || !from.parent.equals(to.parent) || !from.scene.equals(to.scene);
        }
    }

    private final EntityImages images;
    private final Storage storage;
    private final Map<String, EntityImage> from;
    private final Map<String, EntityImage> to;
    private final List<Move> moves = new ArrayList<>();

    ImageTransfer(EntityImages images, Map<String, EntityImage> from, Map<String, EntityImage> to) {
        this.images = images;
        this.storage = images.storage;
        this.from = from;
        this.to = to;
    }

    void run() {
        storage.beginStructuralChange();
        int held = storage.hooks.hold();
        try {
            to.forEach(this::pair);
            // Before anything is destroyed or attached, so that no step in between makes a cycle.
            forEachMove(this::detach);
            destroyAbsent();
            forEachMove(this::changeScene);
            forEachMove(this::attach);
            forEachMove(this::changeTraits);
            changeMemberships();
            storage.references.bind();
            storage.hooks.explain(
                    held, entity -> to.containsKey(storage.guids.of(entity).toString()) ? HookCause.RESTORED : null);
        } finally {
            storage.hooks.release(held);
        }
    }

    private void pair(String guid, EntityImage wanted) {
        long entity = images.find(guid);
        EntityImage start = from.get(guid);
        Owner owner = images.scenes.get(wanted.scene);
        if (owner == null) {
            return;
        }
        if (start == null && entity == 0) {
            entity = storage.spawner.spawn(owner);
            storage.guids.assign(entity, Guid.of(guid));
            start = BLANK;
        } else if (start == null) {
            start = images.take(entity).get(guid);
        }
        if (entity != 0 && start != null) {
            moves.add(new Move(entity, start, wanted, PreservedData.of(storage, entity)));
        }
    }

    /** Skips entities that a game's hook has destroyed meanwhile. */
    private void forEachMove(Consumer<Move> action) {
        for (Move move : moves) {
            if (storage.isAlive(move.entity())) {
                action.accept(move);
            }
        }
    }

    private void detach(Move move) {
        if (move.changesPlace()) {
            storage.parentLinks.setParent(move.entity(), 0);
        }
    }

    private void destroyAbsent() {
        LongList absent = new LongList();
        for (String guid : from.keySet()) {
            long entity = to.containsKey(guid) ? 0 : images.find(guid);
            if (entity != 0) {
                absent.add(entity);
            }
        }
        for (long entity : absent.toArray()) {
            spareStrangers(entity);
        }
        new EntityEdits(storage).destroy(absent.toArray());
    }

    /** A child that a file has given the entity since the image was taken becomes a root; one made by code goes too. */
    private void spareStrangers(long entity) {
        int next;
        for (int slot = storage.parentLinks.firstChild((int) entity); slot != 0; slot = next) {
            next = storage.parentLinks.nextSibling(slot);
            long child = storage.entityAt(slot);
            String guid = storage.guids.of(child).toString();
            if (storage.guids.isGiven(child) && (!from.containsKey(guid) || to.containsKey(guid))) {
                storage.parentLinks.setParent(child, 0);
            }
        }
    }

    private void changeScene(Move move) {
        Owner owner = images.scenes.get(move.to().scene);
        if (owner != null && move.changesPlace() && storage.owner(move.entity()) != owner) {
            for (long entity : storage.parentLinks.subtree(move.entity())) {
                storage.holdings.move(entity, owner);
            }
        }
    }

    private void attach(Move move) {
        long entity = move.entity();
        if (move.changesPlace()) {
            long parent = images.find(move.to().parent);
            storage.parentLinks.setParent(entity, fits(entity, parent) ? parent : 0);
        }
        if (move.isNew() || move.from().order != move.to().order) {
            storage.setOrder(entity, move.to().order);
        }
    }

    /** The world may have moved on, so that the parent is gone, elsewhere or below its child. */
    private boolean fits(long child, long parent) {
        try {
            storage.parentLinks.requireFitParent(child, parent);
            return true;
        } catch (IllegalArgumentException unfit) {
            return false;
        }
    }

    private void changeTraits(Move move) {
        long entity = move.entity();
        Page page = storage.page(entity);
        int row = Page.row(entity);
        Overrides changes = Overrides.between(move.from().traits, move.to().traits, Set.of());
        ObjectNode values = JsonTrees.object();
        changes.traits().properties().forEach(trait -> {
            int index = storage.registry.indexOf(trait.getKey());
            Columns<?> columns = page.columnsFor(index);
            if (page.holds(index, row)) {
                columns.markWritten(row);
            } else if (!move.from().traits.has(trait.getKey()) || index == images.writer.attributes) {
                columns.reset(row);
                storage.traits.admitCopy(entity, index, columns);
            } else {
                return;
            }
            values.set(trait.getKey(), trait.getValue());
        });
        Overrides.read(storage, images.writer, entity, values, "", new LoadFindings());
        PreservedData notes = PreservedChanges.carry(move.notes(), move.from().notes, move.to().notes);
        storage.setNotes(entity, notes == PreservedData.NOTHING ? null : notes);
        List<Integer> lost = new ArrayList<>();
        changes.removedTraits().forEach(trait -> lost.add(storage.registry.indexOf(trait)));
        storage.traits.evictAll(entity, lost);
    }

    private void changeMemberships() {
        Set<Membership> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
        forEachMove(move -> {
            @Nullable Membership membership = move.to().membership;
            if (!Membership.same(move.from().membership, membership)) {
                storage.setGroup(move.entity(), null);
                if (membership != null) {
                    wanted.add(membership);
                }
            }
        });
        for (Membership membership : wanted) {
            storage.enrol(new Instance(
                    membership.compiled(),
                    membership.guids().stream().mapToLong(images::find).toArray()));
        }
    }
}
