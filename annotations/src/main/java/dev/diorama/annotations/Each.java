package dev.diorama.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates a loop that calls this method for every matching entity. For {@code Movement.move} it is
 * {@code MovementLoops.move(world, ...)}. Each {@code View} or {@code Ref} parameter names a trait that must be there.
 * A method that spawns, destroys, adds or removes must also take the {@code World}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Each {
    /** Further traits that must be there. */
    Class<?>[] with() default {};

    /** Traits that must be absent. */
    Class<?>[] without() default {};

    /** Traits of which at least one must be there. */
    Class<?>[] any() default {};

    /** Traits whose parameter is null where the entity lacks them. */
    Class<?>[] optional() default {};

    /** Traits that must have been added since this loop last ran. */
    Class<?>[] added() default {};

    /** Traits that must have been added or possibly written since this loop last ran. */
    Class<?>[] changed() default {};

    /** Traits that must have been removed since this loop last ran. */
    Class<?>[] removed() default {};

    /** Whether inactive entities are visited too. */
    boolean includeInactive() default false;

    /** Whether the entities are shared out among threads. The method may then touch only its own parameters. */
    boolean parallel() default false;
}
