/** Loading, saving, swapping, prefabs and memory. */
@NullMarked
package dev.diorama.jmh.scene;

import org.jspecify.annotations.NullMarked;
