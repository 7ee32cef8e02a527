/** The registry of traits, and what a game's codecs and migration steps are written against. */
@NullMarked
package dev.diorama.trait;

import org.jspecify.annotations.NullMarked;
