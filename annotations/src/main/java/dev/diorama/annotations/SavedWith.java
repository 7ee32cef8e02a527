package dev.diorama.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Saves a field that fits no plain type, such as tile chunks, through a codec. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD})
public @interface SavedWith {
    /** A {@code dev.diorama.trait.FieldCodec} of the field's type, with a constructor that takes nothing. */
    Class<?> value();
}
