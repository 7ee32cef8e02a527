package dev.diorama.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.internal.files.AssetPaths;
import dev.diorama.problem.ProblemException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The {@code diorama} command. */
@Command(
        name = "diorama",
        description = "Inspects, checks, edits, packages and serves a game's scenes.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Diorama.Version.class,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:fine", "1:failed, or errors found", "2:wrong usage"},
        subcommands = {
            InspectCommand.class,
            ResaveCommand.class,
            ValidateCommand.class,
            MigrateCommand.class,
            MutateCommand.class,
            SchemaCommand.class,
            ImportCommand.class,
            PackageCommand.class,
            ServeCommand.class,
            McpCommand.class
        })
public final class Diorama {
    static final int FINE = 0;
    static final int FAILED = 1;

    private Diorama() {}

    /** Runs a command, writing UTF-8 whatever the locale, and ends the process with its exit code. */
    public static void main(String[] arguments) {
        System.exit(run(
                new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                arguments));
    }

    /** Runs a command in this process, as from a build script, and gives its exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        try {
            return new CommandLine(new Diorama())
                    .registerConverter(Path.class, Diorama::pathOf)
                    .setExpandAtFiles(false)
                    .setOut(out)
                    .setErr(err)
                    .setExecutionExceptionHandler((failure, command, parsed) -> fail(err, failure))
                    .execute(arguments);
        } catch (VirtualMachineError | LinkageError failure) {
            return fail(err, failure);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static Path pathOf(String argument) {
        try {
            return Path.of(argument);
        } catch (InvalidPathException unspellable) {
            throw new TypeConversionException(AssetPaths.unspellable(unspellable));
        }
    }

    private static int fail(PrintWriter err, Throwable failure) {
        if (failure instanceof ProblemException refusal) {
            err.println(Terminal.plain(refusal.problem().toString()));
        } else if (failure instanceof OutOfMemoryError) {
            err.println("out-of-memory: The heap is too small for this. Raise it, as in java -Xmx4g -jar diorama.jar.");
        } else {
            err.println("internal-error: " + failure);
        }
        return FAILED;
    }

    static String version() {
        return Objects.requireNonNullElse(Diorama.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"diorama " + version()};
        }
    }
}
