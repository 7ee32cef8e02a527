package dev.diorama.internal.updates;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.core.Transform;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.Overrides;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.scene.LevelEdit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/**
 * Decides each entity's parent. Those in question are cut loose before entities come and go, and placed afterwards: play's
 * choices first, which cannot clash with each other, and then the file's where they still fit.
 */
final class ParentMerge {
    private static final String PARENT = "parent";

    /**
     * An entity's place in the save.
     *
     * @param parent null for a root, and for an entity that is new in the file
     * @param transform null if it had none
     * @param poses the world matrices that keep it and its descendants where they were
     */
    private record Played(@Nullable Guid parent, @Nullable JsonNode transform, Map<Guid, Matrix4f> poses) {}

    private record Move(
            EditLog.Subject entity,
            @Nullable Guid parent,
            @Nullable Played played) {}

    private final SceneVersion saved;
    private final SceneVersion base;
    private final SceneVersion file;
    private final TraitMerge traits;
    private final EditLog log;
    private final int transform;

    /** The save's entities that go. */
    private final Set<Long> removed;

    /** Whether these are carried entities, of which the file can make no root: that would leave it lying in another level. */
    private final boolean isCarried;

    private final List<Move> byPlay = new ArrayList<>();
    private final List<Move> byFile = new ArrayList<>();

    ParentMerge(
            SceneVersion saved,
            SceneVersion base,
            SceneVersion file,
            TraitMerge traits,
            EditLog log,
            Set<Long> removed,
            boolean isCarried) {
        this.removed = removed;
        this.isCarried = isCarried;
        this.saved = saved;
        this.base = base;
        this.file = file;
        this.traits = traits;
        this.log = log;
        transform = file.storage.registry.indexOf(Transform.class);
    }

    /** For an entity on all three sides. {@code replaced} are the file's entities that make way for the save's. */
    void consider(long inSave, long inBase, long inFile, Set<Long> replaced) {
        Guid played = file.parentOf(saved, inSave);
        Guid was = file.parentOf(base, inBase);
        Guid now = file.parentOf(file, inFile);
        if (Objects.equals(played, now) && !replaced.contains(file.parentOf(inFile))) {
            return;
        }
        EditLog.Subject subject = EditLog.Subject.of(saved, inSave);
        boolean isFilesChoice = Objects.equals(played, was) && !Objects.equals(played, now);
        (isFilesChoice ? byFile : byPlay).add(new Move(subject, isFilesChoice ? now : played, placeOf(inSave)));
        if (!isFilesChoice && !Objects.equals(now, was) && !Objects.equals(now, played)) {
            log.add(LevelEdit.Kind.LOST, subject, PARENT);
        }
        file.storage.parentLinks.setParent(inFile, 0);
    }

    /** For an entity that comes from the save alone, under a parent that does not. */
    void keepUnder(long inSave) {
        byPlay.add(new Move(EditLog.Subject.of(saved, inSave), file.parentOf(saved, inSave), placeOf(inSave)));
    }

    /** For a new entity of the file, under one that is about to be replaced. */
    void hold(long inFile) {
        byFile.add(new Move(EditLog.Subject.of(file, inFile), file.parentOf(file, inFile), null));
        file.storage.parentLinks.setParent(inFile, 0);
    }

    private Played placeOf(long inSave) {
        Map<Guid, Matrix4f> poses = new LinkedHashMap<>();
        saved.storage.parentLinks.collect(inSave, new LongList(), entity -> {
            boolean isPosed = saved.storage.traits.has(entity, transform);
            if (isPosed) {
                poses.put(saved.guidOf(entity), saved.graph().worldMatrix(entity, new Matrix4f()));
            }
            // One with no transform of its own passes its parent's on, which matters only if that goes.
            return !isPosed && removed.contains(saved.parentOf(inSave)) && !removed.contains(entity);
        });
        return new Played(file.parentOf(saved, inSave), saved.traitsOf(inSave).get("Transform"), poses);
    }

    void place() {
        Map<Guid, Matrix4f> poses = new LinkedHashMap<>();
        byPlay.forEach(move -> placeAsPlayed(move, poses));
        for (Move move : byFile) {
            if (find(move.entity) == 0) {
                continue;
            }
            boolean fits = !(isCarried && move.parent == null) && attach(move.entity, move.parent);
            if (move.played != null) {
                log.add(fits ? LevelEdit.Kind.CHANGED : LevelEdit.Kind.LOST, move.entity, PARENT);
            }
            if (!fits && move.played != null) {
                // The file's pose was meant for the parent that it cannot have.
                log.drop(move.entity, "Transform");
                if (move.played.transform != null) {
                    traits.write(find(move.entity), JsonTrees.object().set("Transform", move.played.transform));
                }
                placeAsPlayed(move, poses);
            }
        }
        poses.forEach((guid, pose) -> {
            long entity = file.storage.guids.find(guid);
            if (file.storage.traits.has(entity, transform)) {
                file.graph().setWorldMatrix(entity, pose);
            }
        });
    }

    private void placeAsPlayed(Move move, Map<Guid, Matrix4f> poses) {
        Played played = Objects.requireNonNull(move.played);
        if (played.parent != null
                && file.isPersistent(find(move.entity))
                && file.storage.guids.find(played.parent) != 0) {
            // Only a root can be persistent.
            Overrides.remove(file.storage, find(move.entity), "Persistent");
            log.drop(move.entity, "Persistent");
            log.add(LevelEdit.Kind.LOST, move.entity, "Persistent");
        }
        if (!attach(move.entity, played.parent)) {
            poses.putAll(played.poses);
        }
    }

    private long find(EditLog.Subject entity) {
        return file.storage.guids.find(Guid.of(entity.guid()));
    }

    private boolean attach(EditLog.Subject entity, @Nullable Guid parentGuid) {
        if (parentGuid == null) {
            return true;
        }
        long child = find(entity);
        long parent = file.storage.guids.find(parentGuid);
        // Under a transient parent, no save would hold it again.
        if (parent == 0
                || file.isPersistent(child)
                || (file.isTransient(parent) && file.notesOf(child).authored == null)) {
            return false;
        }
        try {
            file.storage.parentLinks.requireFitParent(child, parent);
        } catch (IllegalArgumentException cycle) {
            return false;
        }
        file.storage.parentLinks.setParent(child, parent);
        return true;
    }
}
