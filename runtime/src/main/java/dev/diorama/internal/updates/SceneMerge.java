package dev.diorama.internal.updates;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.internal.prefab.Overrides;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.snapshot.Merge;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.scene.LevelEdit;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** A three-way merge by guid. It does to a scene, as its new file has it, what play did to the old one. */
final class SceneMerge {
    /**
     * What is known of the entities that the save lacks.
     *
     * @param isCarried whether the save holds only what was carried out of the scene
     * @param elsewhere the guids of those that play took to another scene
     * @param carriedOut the guids of those that are carried, and merged on their own
     * @param gone the guids of those that play removed from an earlier file
     */
    record Absences(boolean isCarried, Set<String> elsewhere, Set<String> carriedOut, Set<String> gone) {
        /** Whether an entity that the save lacks may be alive all the same. */
        boolean mayLive(Guid guid) {
            return isCarried || elsewhere.contains(guid.toString()) || carriedOut.contains(guid.toString());
        }
    }

    /** The guids that the next baseline must list as gone. */
    final Set<String> gone = new HashSet<>();

    private final SceneVersion saved;
    private final SceneVersion base;
    private final SceneVersion file;
    private final Absences absences;
    private final EditLog log;
    private final Migrations migrations;
    private final TraitMerge traits;
    private final ParentMerge parents;

    /** From the save's entity to the file's, for those on all three sides. */
    private final Map<Long, Long> shared = new LinkedHashMap<>();

    /** The save's entities that stay just as they are there. */
    private final Set<Long> own = new LinkedHashSet<>();

    /** Persistent roots that the file no longer has, and that stay with all that they carry. */
    private final Set<Long> spared = new HashSet<>();

    /** The save's entities that go. */
    private final Set<Long> removed = new HashSet<>();

    /** The file's entities that make way for one of those. */
    private final Set<Long> replaced = new HashSet<>();

    SceneMerge(
            SceneVersion saved,
            SceneVersion base,
            SceneVersion file,
            Absences absences,
            EditLog log,
            Migrations migrations) {
        this.saved = saved;
        this.base = base;
        this.file = file;
        this.absences = absences;
        this.log = log;
        this.migrations = migrations;
        traits = new TraitMerge(saved, base, file, absences, log);
        parents = new ParentMerge(saved, base, file, traits, log, removed, absences.isCarried());
    }

    void run() {
        saved.entities.stream()
                .filter(saved::isPersistent)
                .filter(this::wouldLoseProgress)
                .forEach(spared::add);
        saved.entities.forEach(this::sort);
        noteGone();
        Departures departures = new Departures(saved, base, file, absences, log);
        Set<Long> matched = new HashSet<>(shared.values());
        for (long entity : file.entities) {
            if (!matched.contains(entity)
                    && !replaced.contains(entity)
                    && departures.isNew(entity)
                    && replaced.contains(file.parentOf(entity))
                    && !file.storage.isMember(entity)) {
                parents.hold(entity);
            }
        }
        Map<Integer, Guid> singletons = playedSingletons();
        shared.forEach(this::mergeShared);
        own.stream()
                .filter(entity -> saved.parentOf(entity) != 0 && !own.contains(saved.parentOf(entity)))
                .forEach(parents::keepUnder);
        file.storage.references.bind();

        departures.takeOut(replaced);
        bringOwn();
        parents.place();
        singletons.forEach(this::keepSingleton);
        file.storage.references.bind();
        file.storage.forEach(file.storage.reactions::clearDead);
    }

    private void sort(long entity) {
        long inBase = base.twinOf(saved, entity);
        long inFile = file.twinOf(saved, entity);
        boolean isFromFile = inBase != 0 && !isRemade(entity);
        if (isFromFile && inFile != 0) {
            shared.put(entity, inFile);
        } else if (isFromFile && !isTakenAlong(entity, inBase)) {
            removed.add(entity);
            log.add(LevelEdit.Kind.REMOVED, EditLog.Subject.of(saved, entity), "");
        } else {
            own.add(entity);
            if (inFile != 0) {
                replaced.add(inFile);
            }
            boolean isEdited =
                    inBase == 0 ? inFile != 0 : inFile == 0 || Departures.isEdited(base, inBase, file, inFile);
            if (isEdited) {
                log.add(LevelEdit.Kind.LOST, EditLog.Subject.of(saved, entity), "");
            }
        }
    }

    /**
     * Whether play put an instance of its own under a guid of the file, or changed the members of one whose prefab is now missing.
     * Neither can be told field by field.
     */
    private boolean isRemade(long entity) {
        CompiledPrefab.Instance instance = CompiledPrefab.Instance.of(saved.storage, entity);
        if (instance == null) {
            if (saved.notesOf(entity).bare == null) {
                return false;
            }
            long inBase = base.twinOf(saved, entity);
            long inFile = file.twinOf(saved, entity);
            JsonNode played = saved.deltasBelow(entity);
            JsonNode was = base.deltasBelow(inBase);
            if (inFile == 0) {
                return !played.findValues("added").equals(was.findValues("added"));
            }
            return file.notesOf(inFile).bare != null
                    ? !Objects.equals(saved.notesOf(entity).keys, base.notesOf(inBase).keys)
                    : !played.equals(was);
        }
        long root = base.twinOf(saved, instance.root());
        CompiledPrefab.Instance authored = root == 0 ? null : CompiledPrefab.Instance.of(base.storage, root);
        return authored == null
                || !authored.compiled().guid().equals(instance.compiled().guid());
    }

    /** What the player carries is as good as taken out, though its scene has yet to be left. */
    private boolean isTakenAlong(long entity, long inBase) {
        long carrier = saved.rootOf(entity);
        long before = base.rootOf(inBase);
        boolean cameWithIt = base.isPersistent(before) && base.twinOf(saved, carrier) == before;
        return saved.isPersistent(carrier) ? !cameWithIt || spared.contains(carrier) : absences.isCarried();
    }

    /** A player whose entry has moved to another file must not start again for having saved at home. */
    private boolean wouldLoseProgress(long root) {
        if (saved.parentOf(root) != 0 || file.twinOf(saved, root) != 0) {
            return false;
        }
        return absences.isCarried()
                || Arrays.stream(saved.storage.parentLinks.subtree(root)).anyMatch(entity -> {
                    long inBase = base.twinOf(saved, entity);
                    return inBase == 0 || Departures.isEdited(base, inBase, saved, entity);
                });
    }

    private void noteGone() {
        gone.addAll(absences.gone());
        base.entities.stream()
                .filter(entity -> saved.twinOf(base, entity) == 0 && !base.isTransient(entity))
                .forEach(entity -> gone.add(base.guidOf(entity).toString()));
        // The new file's own entities are known to be gone from their absence.
        gone.removeIf(guid -> file.storage.guids.find(Guid.of(guid)) != 0);
    }

    private void mergeShared(long inSave, long inFile) {
        long inBase = base.twinOf(saved, inSave);
        traits.merge(inSave, inBase, inFile);
        parents.consider(inSave, inBase, inFile, replaced);
        if (!saved.storage.isFromFile(inSave) && !saved.storage.isMember(inSave) && !file.storage.isMember(inFile)) {
            file.storage.setOrder(inFile, saved.storage.order(inSave));
        }
    }

    private void bringOwn() {
        if (own.isEmpty()) {
            return;
        }
        Storage from = saved.storage;
        long[] staying = own.stream().mapToLong(Long::longValue).toArray();
        TraitVersions.carry(from, staying, saved.staged.document, file.staged.document, migrations);
        new Instances(from).splitOff(staying);
        for (long entity : saved.entities) {
            long parent = saved.parentOf(entity);
            if (parent != 0 && own.contains(entity) != own.contains(parent)) {
                from.parentLinks.setParent(entity, 0);
            }
        }
        from.unbinder.destroyTargets(saved.entities.stream()
                .filter(entity -> !own.contains(entity))
                .mapToLong(Long::longValue)
                .toArray());
        Merge.Authority whole = new Merge.Authority(null, trait -> false, trait -> true, true, true);
        new Merge(file.storage, from, owner -> file.staged.document.owner, whole).run();
    }

    /** By trait index, the entities that have a singleton in the save. */
    private Map<Integer, Guid> playedSingletons() {
        Map<Integer, Guid> holders = new TreeMap<>();
        for (int trait = 0; trait < saved.writer.types.size(); trait++) {
            long holder = saved.storage.traits.isSingleton(trait) ? saved.storage.traits.singleton(trait) : 0;
            if (holder != 0) {
                holders.put(trait, saved.guidOf(holder));
            }
        }
        return holders;
    }

    private void keepSingleton(int trait, Guid played) {
        long holder = file.storage.guids.find(played);
        String name = file.writer.types.get(trait).name();
        for (long other : file.storage.traits.holders(trait).toArray()) {
            long inBase = base.twinOf(file, other);
            if (other != holder && file.storage.traits.has(holder, trait) && !base.storage.traits.has(inBase, trait)) {
                Overrides.remove(file.storage, other, name);
                log.drop(EditLog.Subject.of(file, other), name);
                log.add(LevelEdit.Kind.LOST, EditLog.Subject.of(file, other), name);
            }
        }
    }
}
