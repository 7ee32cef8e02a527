package dev.diorama.jmh.relations;

/** Hunters in groups, each group after one prey. */
interface Pack {
    int GROUP = 4;

    /** Destroys some groups' prey, and returns once their hunters' references are cleared. */
    void kill(int[] groups);

    /** Gives those groups new prey, and counts the hunters that were found with none. */
    int retarget(int[] groups);
}
