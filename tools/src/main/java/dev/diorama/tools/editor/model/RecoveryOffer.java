package dev.diorama.tools.editor.model;

import java.time.Instant;
import java.util.List;

/**
 * One generation of the unsaved edits that an earlier run left in a tab.
 *
 * @param tab what the generations of one tab share
 * @param generation higher is newer
 * @param path the tab's scene
 * @param scenes the scenes that had unsaved edits
 */
public record RecoveryOffer(String tab, int generation, String path, List<String> scenes, Instant written) {}
