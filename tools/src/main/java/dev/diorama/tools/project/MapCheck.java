package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.schema.NearNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A map may use any class or property, so only one that is nearly a trait's, a field's or a prefab's name is suspect. */
record MapCheck(ProjectFiles files, FileFindings findings) {
    void run(JsonNode scene) {
        Map<String, String> prefabsByFileName = new HashMap<>();
        files.list().stream()
                .filter(AssetPaths::isPrefab)
                .forEach(path -> prefabsByFileName.put(path.replaceAll("^.*/|\\.prefab\\.json$", ""), path));
        List<String> known = new ArrayList<>(files.schema.names());
        known.addAll(prefabsByFileName.keySet());
        Set<String> seen = new HashSet<>();
        for (JsonNode entry : scene.path("entities")) {
            String name = entry.at("/traits/TiledObject/className").asText();
            FieldSchema trait = files.schema.trait(name);
            if (trait != null) {
                entry.at("/traits/TiledProperties/values").forEachEntry((property, value) -> {
                    String hint = NearNames.hint(property, trait.keyOrder);
                    if (!hint.isEmpty()) {
                        findings.warning("unknown-field", entry, name + " has no field \"" + property + "\"." + hint);
                    }
                });
            } else if (!name.isEmpty() && seen.add(name)) {
                String moved = prefabsByFileName.get(name.replaceAll("^.*/", ""));
                String hint = moved == null
                        ? NearNames.hint(name, known)
                        : " A class names a prefab by its path under prefabs/, and this one is now " + moved + ".";
                if (!hint.isEmpty()) {
                    findings.warning(
                            "unknown-class", entry, "The class \"" + name + "\" gives no trait or prefab." + hint);
                }
            }
        }
    }
}
