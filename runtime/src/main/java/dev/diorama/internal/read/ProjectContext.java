package dev.diorama.internal.read;

import dev.diorama.asset.AssetManifest;
import dev.diorama.internal.prefab.GuidPathHistory;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.trait.TraitRegistry;

/** What reading and writing any of a game's files depends on. */
public record ProjectContext(
        TraitRegistry traits, AssetManifest manifest, Migrations migrations, GuidPathHistory guidPaths) {}
