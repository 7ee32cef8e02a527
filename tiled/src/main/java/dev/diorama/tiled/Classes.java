package dev.diorama.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.importing.SceneImport;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.TraitType;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the names of Tiled's classes mean in a game: its traits and its prefabs. */
final class Classes {
    /** {@code guid} is empty if the file has none. */
    record Prefab(String path, String guid, String rootId, boolean isPersistent) {}

    /** {@code schema} is its entry in the trait schema. */
    record Trait(String name, JsonNode schema) {}

    private final SceneImport scene;
    private final Map<String, Trait> traits = new HashMap<>();
    private final Map<String, Optional<Prefab>> prefabs = new HashMap<>();

    Classes(SceneImport scene) {
        this.scene = scene;
        for (TraitType<?> type : scene.traits().types()) {
            Trait trait = new Trait(type.name(), JsonTrees.parse(type.name(), type.schemaJson()));
            traits.put(trait.name(), trait);
            trait.schema().path("formerNames").forEach(former -> traits.putIfAbsent(former.asText(), trait));
        }
    }

    @Nullable
    Trait trait(String name) {
        return traits.get(name);
    }

    @Nullable
    Prefab prefab(String name) {
        return name.isEmpty()
                ? null
                : prefabs.computeIfAbsent(name, this::readPrefab).orElse(null);
    }

    private Optional<Prefab> readPrefab(String name) {
        String path = "prefabs/" + name + ".prefab.json";
        InputStream in;
        try {
            in = scene.open(path);
        } catch (IOException | ProblemException justAClass) {
            return Optional.empty();
        }
        JsonNode file = JsonTrees.parse(path, in);
        int root = file.path("rootLocalId").asInt(1);
        boolean isPersistent = false;
        for (JsonNode row : file.path("entities")) {
            isPersistent |=
                    row.path("localId").asInt() == root && row.path("traits").has("Persistent");
        }
        return Optional.of(new Prefab(path, JsonTrees.string(file.path("id")), Integer.toString(root), isPersistent));
    }
}
