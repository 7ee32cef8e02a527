/** What generated code implements and calls. A game's own code has no use for it. */
@NullMarked
package dev.diorama.spi;

import org.jspecify.annotations.NullMarked;
