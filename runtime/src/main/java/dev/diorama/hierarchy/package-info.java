/** The scene graph: parents, world poses, names, tags and layers. */
@NullMarked
package dev.diorama.hierarchy;

import org.jspecify.annotations.NullMarked;
