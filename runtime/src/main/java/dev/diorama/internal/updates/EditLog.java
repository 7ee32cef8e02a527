package dev.diorama.internal.updates;

import dev.diorama.scene.LevelEdit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What came of each edit of one scene's file. */
final class EditLog {
    private final Map<String, List<LevelEdit>> edits = new LinkedHashMap<>();
    private final String scene;

    /** An entity, named while it can still be asked. */
    record Subject(String guid, String name) {
        static Subject of(SceneVersion side, long entity) {
            return new Subject(side.guidOf(entity).toString(), side.nameOf(entity));
        }
    }

    EditLog(String scene) {
        this.scene = scene;
    }

    /** Takes back what was said so far of one trait of an entity. */
    void drop(Subject entity, String trait) {
        List<LevelEdit> ofEntity = edits.getOrDefault(entity.guid, new ArrayList<>());
        ofEntity.removeIf(edit -> edit.part().equals(trait) || edit.part().startsWith(trait + "."));
    }

    List<LevelEdit> list() {
        return edits.values().stream().flatMap(List::stream).collect(Collectors.toList());
    }

    void add(LevelEdit.Kind kind, Subject entity, String part) {
        edits.computeIfAbsent(entity.guid, unused -> new ArrayList<>())
                .add(new LevelEdit(kind, scene, entity.guid, entity.name, part));
    }
}
