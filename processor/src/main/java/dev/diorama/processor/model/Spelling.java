package dev.diorama.processor.model;

import java.util.List;
import java.util.stream.Stream;

/** What a field or an enum constant is called: in Java, in files, and in older files. */
public record Spelling(String java, String saved, List<String> former) {
    /** The saved name, then the former ones. */
    public List<String> inFiles() {
        return Stream.concat(Stream.of(saved), former.stream()).toList();
    }
}
