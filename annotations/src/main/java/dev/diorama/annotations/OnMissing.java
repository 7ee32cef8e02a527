package dev.diorama.annotations;

/** What a reference does while its target is not loaded. Either way it is saved as its guid and binds on arrival. */
public enum OnMissing {
    /** The field reads as a waiting handle, which is not alive. */
    CLEAR,
    /** The entity goes without the whole trait. */
    STRIP_TRAIT
}
