/** How generated code saves, copies and compares values that are objects. A game calls none of it. */
@NullMarked
package dev.diorama.spi.form;

import org.jspecify.annotations.NullMarked;
