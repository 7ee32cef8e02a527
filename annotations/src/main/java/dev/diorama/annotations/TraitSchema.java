package dev.diorama.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** For generated code: keeps a trait's schema in its class file, for builds that do not compile the trait again. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface TraitSchema {
    /** The JSON text, in pieces that each fit a class file's constant. */
    String[] value();
}
