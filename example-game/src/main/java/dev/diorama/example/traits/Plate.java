package dev.diorama.example.traits;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;

/**
 * Opens a gate for good once a crate is on it.
 *
 * @param gateId the gate
 */
@Trait
public record Plate(@EntityId long gateId) {}
