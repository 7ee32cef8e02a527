package dev.diorama.jmh.compare;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files that runs leave in a folder. */
record Results(Path folder) {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

    Path comparisonFile() {
        return folder.resolve("comparison.json");
    }

    Path runFile() {
        return folder.resolve("run.json");
    }

    Path growthFile() {
        return folder.resolve("growth.json");
    }

    static List<Comparison> comparisons(Path file) throws IOException {
        return List.of(read(file, Comparison[].class));
    }

    static <T> T read(Path file, Class<T> type) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException("There is no file " + file + ". A run of jmh/compare writes it.");
        }
        try {
            return JSON.readValue(file.toFile(), type);
        } catch (JsonProcessingException broken) {
            throw new IllegalArgumentException(
                    file + " is not what jmh/compare writes: " + broken.getOriginalMessage(), broken);
        }
    }

    static void write(Path file, Object content) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        Files.writeString(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(content) + "\n");
    }
}
