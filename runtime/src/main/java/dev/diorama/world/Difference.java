package dev.diorama.world;

/**
 * Where two states of a game first differ.
 *
 * @param entity the entity's guid
 * @param part a field such as {@code Health.points}, a trait, {@code parent}, {@code active} or {@code scene}; empty if
 *     only one state has the entity
 * @param one the value in the first state, as text
 * @param other the value in the second
 */
public record Difference(String entity, String name, String part, String one, String other) {
    @Override
    public String toString() {
        return (part.isEmpty() ? "" : part + " of ") + (name.isEmpty() ? entity : name + " (" + entity + ")") + " is "
                + one + " in one state and " + other + " in the other";
    }
}
