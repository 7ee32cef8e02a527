package dev.diorama.tools.cli;

import dev.diorama.tools.server.DevServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs the dev server, with hot reload, on a world of its own.")
final class ServeCommand extends HostCommand {
    @Option(names = "--port", paramLabel = "N", description = "${DEFAULT-VALUE} by default; 0 finds a free one.")
    int port = DevServer.DEFAULT_PORT;

    @Override
    public Integer call() throws Exception {
        int wanted = checked(port);
        return host(live -> {
            DevServer server = DevServer.start(live, wanted);
            out().println("Serving " + live.root() + " at " + server.uri());
            out().flush();
            return server;
        });
    }
}
