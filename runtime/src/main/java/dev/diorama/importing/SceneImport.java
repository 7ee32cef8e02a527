package dev.diorama.importing;

import dev.diorama.problem.Problem;
import dev.diorama.trait.TraitRegistry;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** One file on its way to being a scene. All paths are relative to the project's root. */
public interface SceneImport {
    /** The file to read. */
    String path();

    /** The scene's guid. */
    String guid();

    /** The game's traits. */
    TraitRegistry traits();

    /** Opens a file of the project. When that changes, hot reload imports the scene again. */
    InputStream open(String path) throws IOException;

    /**
     * The guid by which a trait names a file; empty if the file has none yet, and null if there is no such file.
     *
     * @param asScene whether an imported file stands for its scene, and not for itself
     */
    @Nullable
    String guidOf(String path, boolean asScene);

    /** Loads the scene of this guid beneath it. */
    void setBaseScene(String guid);

    /**
     * Adds an entry, as a scene file would have it, with traits at their current versions.
     *
     * @param line where in the file it comes from
     * @param subject what findings about it call it
     */
    void add(String entryJson, int line, String subject);

    /** Adds to the findings of the scene's load. */
    void report(Problem problem);
}
