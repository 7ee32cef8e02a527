package dev.diorama.world.storage;

/** What a file said about an entity that no column holds. Immutable, so copies of the entity share it. */
public interface Notes {
    /** These notes once the game has chosen the entity's parent, which overrules one that the file named in vain. */
    Notes withoutParent();
}
