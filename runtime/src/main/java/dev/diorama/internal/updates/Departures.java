package dev.diorama.internal.updates;

import dev.diorama.annotations.OnDestroy;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.scene.LevelEdit;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sorts the new file's entities that the save lacks into those that are new and those that play removed. */
final class Departures {
    private final SceneVersion base;
    private final SceneVersion file;
    private final SceneMerge.Absences absences;
    private final EditLog log;

    /** Alive in another scene, or with the player. References to them wait. */
    private final Set<Long> away;

    private final Set<Long> carriedOut;
    private final Set<Long> goneEarlier;
    private final Set<Long> setAside;

    private final List<Long> absent = new ArrayList<>();
    private final List<Long> addedRoots = new ArrayList<>();
    private final Map<Long, EditLog.Subject> added = new LinkedHashMap<>();

    Departures(SceneVersion saved, SceneVersion base, SceneVersion file, SceneMerge.Absences absences, EditLog log) {
        this.base = base;
        this.file = file;
        this.absences = absences;
        this.log = log;
        carriedOut = inFile(absences.carriedOut().stream());
        away = inFile(absences.elsewhere().stream());
        away.addAll(carriedOut);
        goneEarlier = inFile(absences.gone().stream());
        setAside = inFile(saved.staged.document.aside.stream().map(SceneDocument.Aside::guid));
    }

    private Set<Long> inFile(Stream<String> guids) {
        return guids.map(guid -> file.storage.guids.find(Guid.of(guid)))
                .filter(entity -> entity != 0)
                .collect(Collectors.toCollection(HashSet::new));
    }

    static boolean isEdited(SceneVersion base, long inBase, SceneVersion file, long inFile) {
        return !JsonTrees.isSame(base.traitsOf(inBase), file.traitsOf(inFile))
                || !Objects.equals(file.parentOf(base, inBase), file.parentOf(file, inFile));
    }

    /** Takes note of one such entity, and tells whether it is to appear. */
    boolean isNew(long entity) {
        long inBase = base.twinOf(file, entity);
        boolean comesAfresh = (file.isTransient(entity) || base.isTransient(inBase)) && !away.contains(entity);
        if (!setAside.contains(entity) && (comesAfresh || (inBase == 0 && !goneEarlier.contains(entity)))) {
            added.put(entity, EditLog.Subject.of(file, entity));
            if (file.parentOf(entity) == 0) {
                addedRoots.add(entity);
            }
            return true;
        }
        absent.add(entity);
        if (!isMergedElsewhere(entity) && (inBase == 0 || isEdited(base, inBase, file, entity))) {
            log.add(LevelEdit.Kind.LOST, EditLog.Subject.of(file, entity), "");
        }
        return false;
    }

    private boolean isMergedElsewhere(long entity) {
        return absences.isCarried() || carriedOut.contains(entity) || setAside.contains(entity);
    }

    /** Does to a new entity what its references would have, had it been there when play destroyed their targets. */
    private void followDeadTargets(long entity) {
        Storage storage = file.storage;
        for (int trait = 0; trait < storage.registry.types().size(); trait++) {
            if (storage.registry.types().get(trait).reactsToDestruction() && storage.traits.has(entity, trait)) {
                Set<OnDestroy> asked = EnumSet.noneOf(OnDestroy.class);
                storage.page(entity).columnsFor(trait).remap(Page.row(entity), (stored, field) -> {
                    asked.add(stored > 0 && !storage.isAlive(stored) ? field.onDestroy() : OnDestroy.KEEP);
                    return stored;
                });
                if (asked.contains(OnDestroy.DESTROY)) {
                    storage.destroy(entity, HookCause.RESTORED);
                } else if (asked.contains(OnDestroy.REMOVE_TRAIT)) {
                    storage.traits.removeWithDependents(entity, trait);
                }
            }
        }
    }

    /** Removes what play did, with all that is new below it. Whatever else stays has been cut loose from those. */
    void takeOut(Set<Long> replaced) {
        Storage storage = file.storage;
        List<Long> waiting = new ArrayList<>(replaced);
        absent.stream()
                .filter(entity -> absences.isCarried() || away.contains(entity))
                .forEach(waiting::add);
        Set<Long> unreported = new HashSet<>();
        for (long entity : carriedOut) {
            storage.parentLinks.collect(entity, new LongList(), unreported::add);
        }
        if (absences.isCarried()) {
            // What is new beside the carried entities belongs to the scene that they left.
            waiting.addAll(addedRoots);
        }
        file.staged.setAside(
                storage,
                absent.stream().filter(setAside::contains).map(file::guidOf).collect(Collectors.toList()));
        storage.unbinder.destroyTargets(waiting.stream()
                .mapToLong(Long::longValue)
                .filter(storage::isAlive)
                .toArray());
        absent.forEach(entity -> storage.destroy(entity, HookCause.RESTORED));
        for (int before = -1; before != storage.size(); ) {
            before = storage.size();
            added.keySet().forEach(this::followDeadTargets);
        }

        added.forEach((entity, subject) -> {
            boolean isNew = base.storage.guids.find(Guid.of(subject.guid())) == 0;
            if (isNew && storage.isAlive(entity)) {
                log.add(LevelEdit.Kind.ADDED, subject, "");
            } else if (isNew && !absences.isCarried() && !unreported.contains(entity)) {
                log.add(LevelEdit.Kind.LOST, subject, "");
            }
        });
    }
}
