package dev.diorama.processor.read;

import java.util.Locale;

/** The kinds of compile error. Their tags are stable, and each has a row in the manual. */
public enum Misuse {
    NOT_A_RECORD,
    GENERIC_TRAIT,
    INACCESSIBLE,
    UNSUPPORTED_TYPE,
    RECURSIVE_RECORD,
    BAD_DEFAULT,
    BAD_NAME,
    DUPLICATE_NAME,
    NAME_TAKEN,
    UNMARKED_ID,
    EMPTY_REASON,
    BAD_ENTITY_ID,
    BAD_ANNOTATION,
    BAD_RANGE,
    BAD_CODEC,
    NOT_A_TRAIT,
    BAD_REQUIRES,
    GENERATED_LATE,
    EACH_SIGNATURE,
    EACH_FILTER,
    CANNOT_WRITE;

    /** The tag that starts the message, such as {@code [unmarked-id]}. */
    public String tag() {
        return "[" + name().toLowerCase(Locale.ROOT).replace('_', '-') + "]";
    }
}
