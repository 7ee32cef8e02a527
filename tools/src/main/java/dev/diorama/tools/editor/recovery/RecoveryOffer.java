package dev.diorama.tools.editor.recovery;

import java.time.Instant;
import java.util.List;

/**
 * One generation of the unsaved edits that an earlier run left.
 *
 * @param run what the generations of one run share
 * @param generation higher is newer
 * @param scenes the scenes and prefabs that had unsaved edits
 */
public record RecoveryOffer(String run, int generation, List<String> scenes, Instant written) {}
