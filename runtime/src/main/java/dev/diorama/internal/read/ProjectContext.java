package dev.diorama.internal.read;

import dev.diorama.asset.AssetManifest;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.prefab.GuidPathHistory;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.trait.TraitRegistry;

/** What reading and writing any of a game's files depends on. */
public record ProjectContext(
        TraitRegistry traits,
        AssetManifest manifest,
        Migrations migrations,
        GuidPathHistory guidPaths,
        UnsavedFiles unsaved) {
    public ProjectContext(TraitRegistry traits, AssetManifest manifest, Migrations migrations) {
        this(traits, manifest, migrations, new GuidPathHistory(), new UnsavedFiles());
    }

    /** Where a load reads scenes and prefabs. */
    public AssetSource documents() {
        return unsaved.over(manifest.source());
    }
}
