package dev.diorama.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The values that editors offer for a number. Validation warns of any other, and a world clamps nothing. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD})
public @interface Range {
    /** The lowest value. */
    double min() default Double.NEGATIVE_INFINITY;

    /** The highest value. */
    double max() default Double.POSITIVE_INFINITY;

    /** The distance between values; 0 for any. */
    double step() default 0;
}
