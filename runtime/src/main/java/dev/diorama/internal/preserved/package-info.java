/** What a file held and a world cannot, kept to be written back. */
@NullMarked
package dev.diorama.internal.preserved;

import org.jspecify.annotations.NullMarked;
