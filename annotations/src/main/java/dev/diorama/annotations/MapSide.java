package dev.diorama.annotations;

/** Which longs of a map are entities. */
public enum MapSide {
    /** Whichever of the keys and the values are longs, which only one of them may be. */
    EITHER,
    /** The keys. */
    KEYS,
    /** The values. */
    VALUES,
    /** The keys and the values. */
    BOTH
}
