package dev.diorama.scene;

import java.util.List;

/**
 * A change in which scenes are loaded.
 *
 * @param before the scenes that were loaded
 * @param after the scenes that are
 */
public record SceneSwap(List<Scene> before, List<Scene> after) {}
