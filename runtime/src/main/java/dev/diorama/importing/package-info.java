/** What a module implements to make another program's files into scenes. */
@NullMarked
package dev.diorama.importing;

import org.jspecify.annotations.NullMarked;
