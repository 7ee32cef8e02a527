/** Going back to an earlier state of a world, and telling states apart. */
@NullMarked
package dev.diorama.internal.storage.rollback;

import org.jspecify.annotations.NullMarked;
