/** A running world as tools see it: work on the game thread, hot reload, and the answers that front ends give. */
@NullMarked
package dev.diorama.tools.live;

import org.jspecify.annotations.NullMarked;
