package dev.diorama.scene;

import dev.diorama.asset.MissingAsset;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import java.util.List;
import java.util.stream.Collectors;

/** A load that was told to abort on missing assets, and met some. */
public final class MissingAssetsException extends ProblemException {
    private static final long serialVersionUID = 1L;

    private final MissingAsset[] missing;

    /** Names the scene's file and what it lacks. */
    public MissingAssetsException(String file, List<MissingAsset> missing) {
        super(
                "missing-assets",
                Place.of(file),
                missing.stream()
                        .map(asset -> asset.problem(Place.NOWHERE).message())
                        .collect(Collectors.joining(" ")));
        this.missing = missing.toArray(new MissingAsset[0]);
    }

    /** Every asset that could not be had. */
    public List<MissingAsset> missing() {
        return List.of(missing);
    }
}
