package dev.diorama.trait;

import java.util.Map;

/**
 * One change to how a game saves its traits. It runs once on each file that is from before it, on whichever thread reads
 * the file, and must depend on nothing but what it is given.
 */
public sealed interface MigrationStep permits TraitStep, EntityStep {
    /** The version, from 1, that this step leads each of its traits to, by saved name. */
    Map<String, Integer> versions();
}
