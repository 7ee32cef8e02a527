/** References that are cleared when their targets are destroyed. */
@NullMarked
package dev.diorama.jmh.relations;

import org.jspecify.annotations.NullMarked;
