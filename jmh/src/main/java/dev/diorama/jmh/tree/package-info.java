/** Transform propagation, beside other scene graphs. */
@NullMarked
package dev.diorama.jmh.tree;

import org.jspecify.annotations.NullMarked;
