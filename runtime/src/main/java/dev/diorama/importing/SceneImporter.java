package dev.diorama.importing;

import dev.diorama.trait.TraitSet;
import java.io.IOException;
import java.util.List;

/**
 * Makes another program's files into scenes. {@code scenes/cave.tmx} then stands in for {@code scenes/cave.scene.json},
 * unless that exists, and is never written to.
 */
public interface SceneImporter {
    /** The endings of its files, such as {@code .tmx}, the preferred one first. */
    List<String> endings();

    /** The traits that it gives entities. */
    TraitSet traits();

    /** Reads one file, on any thread. A file that it cannot read gives a {@code ProblemException}. */
    void read(SceneImport scene) throws IOException;
}
