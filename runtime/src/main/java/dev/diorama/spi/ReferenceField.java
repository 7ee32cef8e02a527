package dev.diorama.spi;

import dev.diorama.annotations.OnDestroy;
import dev.diorama.annotations.OnMissing;
import java.util.List;

/**
 * What an {@code @EntityId} declares.
 *
 * @param path the saved names from the trait down to the field, joined by dots
 * @param requires the traits that the target must have
 */
public record ReferenceField(String path, OnMissing onMissing, OnDestroy onDestroy, List<Class<?>> requires) {}
