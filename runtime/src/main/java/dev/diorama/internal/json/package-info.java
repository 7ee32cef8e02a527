/** JSON text and trees that keep their digits and places, and what is said when they are broken. */
@NullMarked
package dev.diorama.internal.json;

import org.jspecify.annotations.NullMarked;
