/** Shows the files that importers read as scenes. */
@NullMarked
package dev.diorama.internal.imported;

import org.jspecify.annotations.NullMarked;
