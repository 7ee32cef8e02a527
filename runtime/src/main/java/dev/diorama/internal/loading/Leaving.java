package dev.diorama.internal.loading;

import dev.diorama.internal.scenes.LoadedScene;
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
        List<LoadedScene> scenes,
        List<LoadedScene> arriving,
        LoadSettings options,
        @Nullable Staging staging) {}
