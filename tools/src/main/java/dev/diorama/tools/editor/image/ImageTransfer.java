package dev.diorama.tools.editor.image;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.prefab.Overrides;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.snapshot.Transfer;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.spi.Columns;
import dev.diorama.tools.editor.image.EntityImage.Membership;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of {@link EntityImages#apply}. */
final class ImageTransfer extends Transfer<ImageTransfer.Move> {
    private static final EntityImage BLANK =
            new EntityImage("", "", 0, JsonTrees.object(), PreservedData.NOTHING, null);

    /** An entity on its way from one image to another, with the notes that it had at the start. */
    record Move(String guid, EntityImage from, EntityImage to, PreservedData notes) {
        boolean isNew() {
            return from == BLANK;
        }

        boolean changesPlace() {
            return isNew() || !from.parent.equals(to.parent) || !from.scene.equals(to.scene);
        }
    }

    private final EntityImages images;

    private final Map<String, EntityImage> from;
    private final Map<String, EntityImage> to;
    private final Set<Membership> enrolled = Collections.newSetFromMap(new IdentityHashMap<>());

    ImageTransfer(EntityImages images, Map<String, EntityImage> from, Map<String, EntityImage> to) {
        super(images.storage);
        this.images = images;
        this.from = from;
        this.to = to;
    }

    void run() {
        to.forEach(this::pair);
        transfer();
    }

    private void pair(String guid, EntityImage wanted) {
        long entity = images.find(guid);
        EntityImage start = from.get(guid);
        if (start == null) {
            start = entity == 0 ? BLANK : images.take(entity).get(guid);
        }
        if (start != null && (entity != 0 || start == BLANK) && images.scenes.containsKey(wanted.scene)) {
            states.add(new Move(
                    guid, start, wanted, entity == 0 ? PreservedData.NOTHING : PreservedData.of(live, entity)));
        }
    }

    @Override
    protected long twinOf(Move move) {
        return images.find(move.guid());
    }

    @Override
    protected Guid guidOf(Move move) {
        return Guid.of(move.guid());
    }

    @Override
    protected Owner ownerOf(Move move, long twin) {
        return move.changesPlace() || twin == 0
                ? Objects.requireNonNull(images.scenes.get(move.to().scene))
                : live.owner(twin);
    }

    @Override
    protected long parentOf(Move move, long twin) {
        return move.changesPlace() ? images.find(move.to().parent) : live.parentLinks.parentOf(twin);
    }

    @Override
    protected @Nullable HookCause causeOf(long entity) {
        return to.containsKey(live.guids.of(entity).toString()) ? HookCause.RESTORED : null;
    }

    @Override
    protected void clearAway() {
        LongList absent = new LongList();
        for (String guid : from.keySet()) {
            // A world that lacks the scene may have the guid in another.
            boolean goes =
                    !to.containsKey(guid) && images.scenes.containsKey(Objects.requireNonNull(from.get(guid)).scene);
            long entity = goes ? images.find(guid) : 0;
            if (entity != 0) {
                absent.add(entity);
            }
        }
        for (long entity : absent.toArray()) {
            spareStrangers(entity);
        }
        new EntityEdits(live).destroy(absent.toArray());
        // A difference is too little to make an entity from, if a game's hook has destroyed it meanwhile.
        states.removeIf(move -> !move.isNew() && twinOf(move) == 0);
    }

    /** A child that a file has given the entity since the image was taken becomes a root; one made by code goes too. */
    private void spareStrangers(long entity) {
        int next;
        for (int slot = live.parentLinks.firstChild((int) entity); slot != 0; slot = next) {
            next = live.parentLinks.nextSibling(slot);
            long child = live.entityAt(slot);
            String guid = live.guids.of(child).toString();
            if (live.guids.isGiven(child) && (!from.containsKey(guid) || to.containsKey(guid))) {
                live.parentLinks.setParent(child, 0);
            }
        }
    }

    @Override
    protected void copyTraits(Move move, long entity) {
        Page page = live.page(entity);
        int row = Page.row(entity);
        Overrides changes = Overrides.between(move.from().traits, move.to().traits, Set.of());
        ObjectNode values = JsonTrees.object();
        changes.traits().properties().forEach(trait -> {
            int index = live.registry.indexOf(trait.getKey());
            Columns<?> columns = page.columnsFor(index);
            if (page.holds(index, row)) {
                columns.markWritten(row);
            } else if (!move.from().traits.has(trait.getKey()) || index == images.writer.attributes) {
                columns.reset(row);
                columns.noteReferences(row);
                live.traits.admitCopy(entity, index, columns);
            } else {
                return;
            }
            values.set(trait.getKey(), trait.getValue());
        });
        Overrides.read(live, images.writer, entity, values, "", new LoadFindings());
        PreservedData notes = PreservedChanges.carry(move.notes(), move.from().notes, move.to().notes);
        live.setNotes(entity, notes == PreservedData.NOTHING ? null : notes);
        List<Integer> lost = new ArrayList<>();
        changes.removedTraits().forEach(trait -> lost.add(live.registry.indexOf(trait)));
        live.traits.evictAll(entity, lost);
    }

    @Override
    protected void finish(Move move, long entity) {
        if (move.isNew() || move.from().order != move.to().order) {
            live.setOrder(entity, move.to().order);
        }
        PreservedData wanted = move.to().notes;
        if (move.changesPlace() && (wanted.anchor != null || wanted.parent != null)) {
            // Setting a parent forgets the one that the entity waits for.
            PreservedData.edit(live, entity, kept -> {
                kept.anchor = wanted.anchor;
                kept.parent = wanted.parent;
            });
        }
        Membership membership = move.to().membership;
        if (Membership.same(move.from().membership, membership)) {
            return;
        }
        if (membership == null) {
            live.setGroup(entity, null);
        } else if (enrolled.add(membership)) {
            live.enrol(new Instance(
                    membership.compiled(),
                    membership.guids().stream().mapToLong(images::find).toArray()));
        }
    }
}
