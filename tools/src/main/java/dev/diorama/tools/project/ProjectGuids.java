package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.problem.ProblemException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The guids of a project's entities. A streamed cell or an additive scene may refer into any other scene. */
final class ProjectGuids {
    private final ProjectFiles files;
    private final Set<String> guids = new HashSet<>();
    private final Set<String> read = new HashSet<>();
    private @Nullable Iterator<AssetEntry> unread;

    ProjectGuids(ProjectFiles files) {
        this.files = files;
    }

    /** Whether the scene at {@code nearest}, or any other, has an entity. Scenes are loaded only until one does. */
    boolean has(String guid, String nearest) {
        include(nearest);
        return has(guid);
    }

    boolean has(String guid) {
        if (unread == null && !guids.contains(guid)) {
            unread = files.index().entries().stream()
                    .filter(entry -> entry.type().equals("scene"))
                    .iterator();
        }
        while (!guids.contains(guid) && unread != null && unread.hasNext()) {
            include(unread.next().path());
        }
        return guids.contains(guid);
    }

    private void include(String path) {
        if (read.add(path)) {
            try {
                ObjectNode scene = SceneFormat.requireEntities(path, files.parse(path, repeat -> {}));
                files.map(path, files.prefabs.migrateScene(path, scene).tree())
                        .origins()
                        .forEach(origin -> guids.add(origin.guid()));
            } catch (ProblemException reportedWhenValidated) {
                // A scene that cannot be loaded satisfies no reference.
            }
        }
    }
}
