/** What stands between a load and the game: addresses, threads and callbacks. */
@NullMarked
package dev.diorama.internal.loading;

import org.jspecify.annotations.NullMarked;
