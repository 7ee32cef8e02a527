package dev.diorama.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a record as data that entities can carry. For {@code Velocity} the processor writes {@code VelocityTrait},
 * {@code VelocityView} and {@code VelocityRef}. A record with no components is a tag.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Trait {
    /** The name in saved files; the record's simple name when empty. */
    String name() default "";

    /** Whether a world holds at most one, as it does {@code Time}. */
    boolean singleton() default false;

    /** Traits that come with this one, at their defaults, and cannot be removed while it stays. */
    Class<?>[] requires() default {};
}
