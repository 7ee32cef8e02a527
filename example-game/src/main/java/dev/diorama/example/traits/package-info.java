/** What scenes are made of. A unit of length is one tile, and Y points up. */
@NullMarked
package dev.diorama.example.traits;

import org.jspecify.annotations.NullMarked;
