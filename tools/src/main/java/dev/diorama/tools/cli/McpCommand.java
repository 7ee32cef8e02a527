package dev.diorama.tools.cli;

import dev.diorama.tools.live.LiveApi;
import dev.diorama.tools.live.SceneApi;
import dev.diorama.tools.mcp.McpTools;
import dev.diorama.tools.mcp.RemoteApi;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(name = "mcp", description = "Offers state, schema, validate and mutate to an MCP client over stdio.")
final class McpCommand extends HostCommand {
    @Option(
            names = "--port",
            paramLabel = "N",
            description = "Works on the running game whose dev server has this port, and not on a world of its own.")
    @Nullable
    Integer port;

    @Override
    @SuppressWarnings("try") // The tools work on threads of their own.
    public Integer call() throws Exception {
        PrintStream protocol = System.out;
        // A stray print from a game's class would corrupt the protocol.
        System.setOut(System.err);
        if (port == null) {
            return host(live -> offer(new LiveApi(live), protocol));
        }
        if (scene != null || root != null || classpath != null || !schemas.isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "With --port the running game decides the project, scene and traits.");
        }
        try (McpTools tools = offer(new RemoteApi(checked(port)), protocol)) {
            stop.await();
        }
        return Diorama.FINE;
    }

    private McpTools offer(SceneApi api, PrintStream protocol) {
        return new McpTools(api, Diorama.version(), System.in, protocol, stop::countDown);
    }
}
