package dev.diorama.internal.scenes;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.format.SceneHeader;
import dev.diorama.internal.loading.Stagings;
import dev.diorama.internal.saving.ScratchScene;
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
public final class Memories {
    /** The lists never change, so a copy of the map is a copy of all. */
    private final Map<String, List<SnapshotFile.Part>> byGuid = new LinkedHashMap<>();

    /** By the bytes of a memory that has been asked about: the entities that play brought there. Copies share it. */
    private Map<byte[], Set<Guid>> newcomers = Collections.synchronizedMap(new WeakHashMap<>());

    public Memories copy() {
        Memories copy = new Memories();
        copy.newcomers = newcomers;
        copy.byGuid.putAll(byGuid);
        return copy;
    }

    public boolean isEmpty() {
        return byGuid.isEmpty();
    }

    public void clear() {
        byGuid.clear();
    }

    public List<SnapshotFile.Part> all() {
        return byGuid.values().stream().flatMap(List::stream).collect(Collectors.toList());
    }

    public List<SnapshotFile.Part> of(String guid) {
        return byGuid.getOrDefault(guid, List.of());
    }

    public void put(SnapshotFile.Part memory) {
        remove(memory.text("guid"), memory.text("path"));
        List<SnapshotFile.Part> parts = new ArrayList<>(of(memory.text("guid")));
        parts.add(memory);
        byGuid.put(memory.text("guid"), parts);
    }

    public void remove(String guid, String path) {
        if (byGuid.containsKey(guid)) {
            List<SnapshotFile.Part> rest = new ArrayList<>(of(guid));
            rest.removeIf(part -> part.text("path").equals(path));
            byGuid.compute(guid, (unused, old) -> rest.isEmpty() ? null : rest);
        }
    }

    /** Whether play has brought an entity to a remembered scene. Each memory is read once, when first asked. */
    public boolean holdNewcomer(Stagings stagings, Guid entity) {
        return all().stream().anyMatch(memory -> newcomersOf(stagings, memory).contains(entity));
    }

    private Set<Guid> newcomersOf(Stagings stagings, SnapshotFile.Part memory) {
        Set<Guid> found = newcomers.get(memory.scene());
        if (found == null) {
            found = read(stagings, memory);
            newcomers.put(memory.scene(), found);
        }
        return found;
    }

    private static Set<Guid> read(Stagings stagings, SnapshotFile.Part memory) {
        try {
            ScratchScene scene = ScratchScene.ofMemory(stagings, memory);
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
    public List<Guid> holdTakenFrom(Stagings stagings, String scene, Origins origins) {
        List<Guid> held = new ArrayList<>();
        for (String taken : origins.takenFrom(scene)) {
            if (holdNewcomer(stagings, Guid.of(taken))) {
                held.add(Guid.of(taken));
            }
        }
        return held;
    }

    /** What is remembered of the scene that is at a path today, wherever it was then. It reads the start of files. */
    public SnapshotFile.@Nullable Part find(AssetSource source, String path) {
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
