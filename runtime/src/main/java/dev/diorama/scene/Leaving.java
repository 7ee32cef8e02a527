package dev.diorama.scene;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dropping half of a swap or an unload.
 *
 * @param scenes those that go, whole but for what is carried
 * @param arriving those that take their place
 * @param staging where the arriving ones are, if any
 */
record Leaving(
        List<Scene> scenes,
        List<Scene> arriving,
        LoadOptions options,
        @Nullable Staging staging) {}
