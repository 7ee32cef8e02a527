/** Sharing one large job among threads. */
@NullMarked
package dev.diorama.internal.workers;

import org.jspecify.annotations.NullMarked;
