package dev.diorama.internal.read;

import dev.diorama.asset.AssetManifest;
import dev.diorama.internal.format.Migrations;
import dev.diorama.internal.prefab.GuidPathHistory;
import dev.diorama.trait.TraitRegistry;

/** What reading and writing any of a game's files depends on. */
public record ProjectContext(
        TraitRegistry traits, AssetManifest manifest, Migrations migrations, GuidPathHistory guidPaths) {}
