package dev.diorama.tools.cli;

import dev.diorama.internal.json.Json;
import dev.diorama.tools.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that a command reads from outside the project; {@code -} is standard input. */
record InputFile(Path path) {
    String name() {
        return path.toString();
    }

    InputStream open() {
        try {
            return name().equals("-") ? System.in : Files.newInputStream(path);
        } catch (IOException failure) {
            throw Json.broken(name(), failure);
        }
    }

    Schema schema() {
        return Schema.read(name(), open());
    }
}
