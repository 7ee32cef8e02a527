package dev.diorama.scene;

import java.time.Instant;

/**
 * A save game, as a menu lists it.
 *
 * @param summary what the game said when it saved; empty for a damaged file
 * @param damaged whether even this much could not be read. Damage further in shows when the slot is loaded.
 */
public record SaveSlot(String name, Instant savedAt, String summary, boolean damaged) {}
