package dev.diorama.tiled;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;
import java.util.Map;

/**
 * The properties of a map, a layer or an object that no trait took.
 *
 * @param values each as text. A class's members and a list's items are named {@code stats.speed} and {@code stops.0}, and a file
 *     goes by its path in the project
 * @param objects the entity of each property that names an object
 */
@Trait
public record TiledProperties(
        Map<String, String> values, @EntityId Map<String, Long> objects) {}
