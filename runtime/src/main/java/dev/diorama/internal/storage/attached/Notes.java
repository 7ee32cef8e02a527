package dev.diorama.internal.storage.attached;

import java.util.Set;
import java.util.function.UnaryOperator;

/** What a file said about an entity that no column holds. Immutable, so copies of the entity share it. */
public interface Notes {
    /** These notes once the game has chosen the entity's parent, which overrules one that the file named in vain. */
    Notes withoutParent();

    /** These notes for a copy of the entity, which no file has brought. */
    Notes forCopy();

    /** These notes for a duplicate, given what each guid is in the copy. */
    Notes renamed(UnaryOperator<String> guids);

    /** The saved names of the traits inside which these notes keep values. */
    Set<String> traitsWithValues();

    /** Whether a field's default stands in for one of a trait's kept values. */
    boolean hasStandIns(String trait);

    /** These notes once the game has set a field. See {@link dev.diorama.spi.EntityRows#forgetKept}. */
    Notes withoutValue(String trait, String field, boolean inItems);

    /** These notes once the entity has lost a trait. */
    Notes withoutValues(String trait);
}
