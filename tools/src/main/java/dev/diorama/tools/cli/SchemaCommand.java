package dev.diorama.tools.cli;

import dev.diorama.tools.schema.Schema;
import dev.diorama.tools.schema.SchemaDiff;
import dev.diorama.tools.schema.StepTrial;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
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
