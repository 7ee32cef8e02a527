package dev.diorama.tools.editor.model;

import dev.diorama.problem.Problem;

/**
 * A problem, and the entity whose entry it is in.
 *
 * @param guid empty if it is in none
 */
public record Finding(Problem problem, String guid, String name) {}
