package dev.diorama.core;

import dev.diorama.annotations.Trait;
import java.util.List;

/**
 * Names to find an entity by.
 *
 * @param names the entity's tags
 */
@Trait
public record Tags(List<String> names) {}
