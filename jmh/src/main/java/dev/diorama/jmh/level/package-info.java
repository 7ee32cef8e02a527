/** The loops that games write, on a level of mixed kinds, in Diorama and its peers. */
@NullMarked
package dev.diorama.jmh.level;

import org.jspecify.annotations.NullMarked;
