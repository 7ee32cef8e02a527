package dev.diorama.tools.cli;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.schema.Schema;
import dev.diorama.tools.schema.SchemaDiff;
import dev.diorama.tools.schema.StepTrial;
import dev.diorama.tools.schema.TiledTypes;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "schema", description = "Works on exported trait schemas.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SchemaCommand {
    @Spec
    CommandSpec spec;

    @Command(name = "tiled", description = "Prints the game's traits, enums and prefabs as custom types for Tiled.")
    int tiled(
            @Option(names = "--classpath", paramLabel = "PATHS", description = "The game's classes and jars.") @Nullable
                    String classpath,
            @Option(names = "--root", paramLabel = "FOLDER", description = "The project's root, for its prefabs.")
                    @Nullable
                    Path root,
            @Option(names = "--out", paramLabel = "FILE", description = "Where to write them, instead of printing.")
                    @Nullable
                    Path out) {
        Schema schema = Schema.of(GameClasses.find(classpath).registry());
        AssetSource project = root == null
                ? AssetSource.of(Map.of())
                : AssetSource.folder(Root.at(root).folder());
        byte[] types = JsonTrees.print(TiledTypes.of(schema, project));
        if (out == null) {
            spec.commandLine().getOut().print(new String(types, StandardCharsets.UTF_8));
        } else {
            try {
                AtomicFiles.write(out, file -> file.write(types));
            } catch (IOException failure) {
                throw Json.unwritable(out.toString(), failure);
            }
        }
        return Diorama.FINE;
    }

    @Command(name = "diff", description = "Lists what changed, and fails on a change that would orphan saved data.")
    int diff(
            @Parameters(paramLabel = "OLD", description = "The schema that files were saved with.") Path older,
            @Parameters(paramLabel = "NEW", description = "The schema of the new build.") Path newer,
            @Option(
                            names = "--classpath",
                            paramLabel = "PATHS",
                            description =
                                    "The new build's classes and jars, for the migration steps that may handle a change.")
                    @Nullable
                    String classpath) {
        GameClasses game = GameClasses.find(classpath);
        Schema now = new InputFile(newer).schema();
        List<SchemaDiff.Change> changes = SchemaDiff.between(
                new InputFile(older).schema(),
                now,
                new StepTrial(game.steps(), Schema.of(game.registry()).plus(now)));
        PrintWriter out = spec.commandLine().getOut();
        for (SchemaDiff.Change change : changes) {
            String code = change.orphansData() ? "orphaned-data" : "safe-change";
            out.println(Terminal.plain(newer + ": " + code + ": " + change.subject() + ": " + change.message()));
        }
        long orphaning = changes.stream().filter(SchemaDiff.Change::orphansData).count();
        out.println(ProjectCommand.count(changes.size(), "change") + ", of which " + orphaning
                + " would orphan saved data.");
        return orphaning == 0 ? Diorama.FINE : Diorama.FAILED;
    }
}
