package dev.diorama.annotations;

/** What happens to the holder of a reference when its target is destroyed. Unloading a target does none of this. */
public enum OnDestroy {
    /** Nothing: the field holds a dead handle. */
    KEEP,
    /** The field becomes none. An item, a map's entry or an optional value that is the reference is dropped. */
    CLEAR,
    /** The holder loses the trait, and those that require it. */
    REMOVE_TRAIT,
    /** The holder is destroyed too. */
    DESTROY
}
