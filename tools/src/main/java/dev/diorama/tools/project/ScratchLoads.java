package dev.diorama.tools.project;

import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.problem.Problem;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Loads a project's scenes and prefabs as a game would, for what the loader finds in them. */
final class ScratchLoads implements AutoCloseable {
    /** No base stays from one load to the next, since what is wrong with it may depend on the level that is built on it. */
    private static final LoadOptions OPTIONS = LoadOptions.newGame();

    private final ProjectFiles files;
    private final Set<Problem> found = new LinkedHashSet<>();
    private final Map<Problem, String> unboundTargets = new HashMap<>();
    private @Nullable SceneManager scenes;

    ScratchLoads(ProjectFiles files) {
        this.files = files;
    }

    /** Loads a scene with its bases and subscenes, or throws the loader's refusal. */
    void scene(String path) throws IOException {
        SceneManager manager = manager();
        if (path.toLowerCase(Locale.ROOT).endsWith(".json")) {
            manager.loadNow(path, OPTIONS);
        } else {
            // Any other address would be taken for a scene's name.
            try (InputStream content = files.source.open(path)) {
                manager.loadNow(path + ".json", OPTIONS.preloaded(content.readAllBytes()));
            }
        }
        manager.loadedScenes().forEach(scene -> unboundTargets.putAll(LoadedScene.of(scene).document.unboundTargets));
    }

    /** Compiles a prefab, or throws the loader's refusal. */
    void prefab(String path) {
        files.prefabs.check(path);
    }

    private SceneManager manager() {
        if (scenes == null) {
            scenes = files.newManager(found::add);
        }
        return scenes;
    }

    /** What the loads have found, but for references that {@code isElsewhere} says another scene will satisfy. */
    List<Problem> findings(Predicate<String> isElsewhere) {
        // First, since looking elsewhere compiles prefabs that this run was not asked about.
        found.addAll(files.prefabFindings.list());
        return found.stream()
                .filter(problem ->
                        !unboundTargets.containsKey(problem) || !isElsewhere.test(unboundTargets.get(problem)))
                .toList();
    }

    @Override
    public void close() {
        if (scenes != null) {
            scenes.close();
        }
    }
}
