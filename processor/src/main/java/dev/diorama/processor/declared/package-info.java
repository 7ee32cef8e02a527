/** The traits, loops and modules that a game declares, read and checked. */
@NullMarked
package dev.diorama.processor.declared;

import org.jspecify.annotations.NullMarked;
