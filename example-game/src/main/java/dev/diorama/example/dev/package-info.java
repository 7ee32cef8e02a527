/** Dev mode. It alone uses Diorama's tools, and the game's jar leaves it out. */
@NullMarked
package dev.diorama.example.dev;

import org.jspecify.annotations.NullMarked;
