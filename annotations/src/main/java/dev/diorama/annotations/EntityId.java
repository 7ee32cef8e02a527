package dev.diorama.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a {@code long}, or a collection of them, as entities: handles in memory and guids on disk. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD})
public @interface EntityId {
    /** What happens while the target is not loaded. */
    OnMissing onMissing() default OnMissing.CLEAR;

    /** What happens when the target is destroyed. */
    OnDestroy onDestroy() default OnDestroy.KEEP;

    /** For a map from longs to longs: which are entities. */
    MapSide in() default MapSide.EITHER;

    /** Traits that the target must have; a load reports one that lacks them. */
    Class<?>[] requires() default {};
}
