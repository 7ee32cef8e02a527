package dev.diorama.scene;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.format.SceneHeader;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.problem.ProblemException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The state of the unloaded scenes that remember their changes. A scene is known by its guid; its path only tells apart
 * two files of which one was copied from the other, id and all.
 */
final class Memories {
    /** The lists never change, so a copy of the map is a copy of all. */
    private final Map<String, List<SnapshotFile.Part>> byGuid = new LinkedHashMap<>();

    /** By the bytes of a memory that has been asked about: the entities that play brought there. Copies share it. */
    private Map<byte[], Set<Guid>> newcomers = Collections.synchronizedMap(new WeakHashMap<>());

    Memories copy() {
        Memories copy = new Memories();
        copy.newcomers = newcomers;
        copy.byGuid.putAll(byGuid);
        return copy;
    }

    void clear() {
        byGuid.clear();
    }

    List<SnapshotFile.Part> all() {
        return byGuid.values().stream().flatMap(List::stream).collect(Collectors.toList());
    }

    List<SnapshotFile.Part> of(String guid) {
        return byGuid.getOrDefault(guid, List.of());
    }

    void put(SnapshotFile.Part memory) {
        remove(memory.text("guid"), memory.text("path"));
        List<SnapshotFile.Part> parts = new ArrayList<>(of(memory.text("guid")));
        parts.add(memory);
        byGuid.put(memory.text("guid"), parts);
    }

    void remove(String guid, String path) {
        if (byGuid.containsKey(guid)) {
            List<SnapshotFile.Part> rest = new ArrayList<>(of(guid));
            rest.removeIf(part -> part.text("path").equals(path));
            byGuid.compute(guid, (unused, old) -> rest.isEmpty() ? null : rest);
        }
    }

    /** Whether play has brought an entity to a remembered scene. Each memory is read once, when first asked. */
    boolean holdNewcomer(SceneContext context, Guid entity) {
        return all().stream().anyMatch(memory -> newcomersOf(context, memory).contains(entity));
    }

    private Set<Guid> newcomersOf(SceneContext context, SnapshotFile.Part memory) {
        Set<Guid> found = newcomers.get(memory.scene());
        if (found == null) {
            found = read(context, memory);
            newcomers.put(memory.scene(), found);
        }
        return found;
    }

    private static Set<Guid> read(SceneContext context, SnapshotFile.Part memory) {
        try {
            ScratchScene scene = ScratchScene.ofMemory(context, memory);
            return scene.entities()
                    .filter(each -> !scene.storage().isFromFile(each))
                    .mapToObj(scene::guidOf)
                    .collect(Collectors.toSet());
        } catch (ProblemException unreadable) {
            // It is reported when that scene is loaded, and must not keep the player out of the others.
            return Set.of();
        }
    }

    /** Those of the entities that play took from a scene which now lie in a remembered one. */
    List<Guid> holdTakenFrom(SceneContext context, String scene, Origins origins) {
        List<Guid> held = new ArrayList<>();
        for (String taken : origins.takenFrom(scene)) {
            if (holdNewcomer(context, Guid.of(taken))) {
                held.add(Guid.of(taken));
            }
        }
        return held;
    }

    /** What is remembered of the scene that is at a path today, wherever it was then. It reads the start of files. */
    SnapshotFile.@Nullable Part find(AssetSource source, String path) {
        if (byGuid.isEmpty()) {
            return null;
        }
        String guid = SceneHeader.guidAt(source, path);
        List<SnapshotFile.Part> candidates = guid == null ? all() : of(guid);
        for (SnapshotFile.Part memory : candidates) {
            if (memory.text("path").equals(path)) {
                return memory;
            }
        }
        for (SnapshotFile.Part memory : candidates) {
            if (guid != null && !guid.equals(SceneHeader.guidAt(source, memory.text("path")))) {
                return memory;
            }
        }
        return null;
    }
}
