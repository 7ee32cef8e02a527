/** Diorama's command line, dev server and editor. Open, since picocli and Javalin reach in for commands and pages. */
open module dev.diorama.tools {
    requires transitive dev.diorama.runtime;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires dev.diorama.tiled;
    requires directory.watcher;
    requires info.picocli;
    requires io.javalin;
    requires io.modelcontextprotocol.sdk.mcp.core;
    requires io.modelcontextprotocol.sdk.mcp.json.jackson2;
    requires java.logging;
    requires java.net.http;

    exports dev.diorama.tools.cli;
    exports dev.diorama.tools.server;
}
