package dev.diorama.scene;

import dev.diorama.asset.MissingAsset;
import dev.diorama.problem.Problem;
import java.util.List;

/**
 * What a load that went through found.
 *
 * @param scene the scene that was asked for
 * @param warnings the findings, which the problem listener has had too
 * @param edits what saved and remembered scenes took up from files that have changed since
 */
public record LoadResult(
        Scene scene, List<Problem> warnings, List<MissingAsset> missingAssets, List<LevelEdit> edits) {}
