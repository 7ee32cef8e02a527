/** Which scenes the live world holds, which entities are whose, and what is remembered of scenes that have left. */
@NullMarked
package dev.diorama.internal.scenes;

import org.jspecify.annotations.NullMarked;
