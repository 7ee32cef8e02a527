package dev.diorama.scene;

import java.time.Instant;

/**
 * A save game, as a menu lists it.
 *
 * @param summary what the game said when it saved; empty for a damaged file
 * @param damaged whether a load would refuse it
 */
public record SaveSlot(String name, Instant savedAt, String summary, boolean damaged) {}
