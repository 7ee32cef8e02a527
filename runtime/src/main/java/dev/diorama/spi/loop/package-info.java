/** What generated loops run on. A game calls none of it. */
@NullMarked
package dev.diorama.spi.loop;

import org.jspecify.annotations.NullMarked;
