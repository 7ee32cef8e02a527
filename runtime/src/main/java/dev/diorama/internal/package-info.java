/** What Diorama's packages and tools share. Nothing in here or below is for games, and any release may change it. */
@NullMarked
package dev.diorama.internal;

import org.jspecify.annotations.NullMarked;
