package dev.diorama.internal.loading;

import dev.diorama.asset.AssetSource;
import dev.diorama.importing.SceneImporter;
import dev.diorama.internal.cooked.CookedSource;
import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.problem.ProblemException;
import dev.diorama.trait.TraitRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A game's source, whose unchecked failures, such as libGDX's, become findings that name the file. */
public record GuardedSource(AssetSource source) implements AssetSource {
    /** The files that the loader sees in a game's source: guarded, with cooked and imported scenes at their JSON's paths. */
    public static ImportedSource layered(
            AssetSource source, List<SceneImporter> importers, TraitRegistry traits, Migrations migrations) {
        return new ImportedSource(new CookedSource(new GuardedSource(source)), importers, traits, migrations);
    }

    @Override
    public InputStream open(String path) throws IOException {
        try {
            return source.open(path);
        } catch (ProblemException refusal) {
            throw refusal;
        } catch (RuntimeException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    @Override
    public List<String> list() throws IOException {
        return source.list();
    }

    @Override
    public @Nullable Path file(String path) {
        return source.file(path);
    }
}
