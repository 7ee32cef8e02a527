package dev.diorama.serialize;

import dev.diorama.asset.AssetManifest;
import dev.diorama.format.Migrations;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.trait.TraitStep;
import java.util.List;

/** What reading and writing any of a game's files depends on. */
public record ProjectContext(
        TraitRegistry traits,
        AssetManifest manifest,
        List<TraitStep> steps,
        Migrations migrations,
        GuidPathHistory guidPaths) {}
