package dev.diorama.tools.project;

/** Hears of each file before a run works on it. */
@FunctionalInterface
public interface Progress {
    /** Hears nothing. */
    Progress NONE = (path, done, total) -> {};

    /** Hears of one file, with how many came before it and how many there are. */
    void step(String path, int done, int total);
}
