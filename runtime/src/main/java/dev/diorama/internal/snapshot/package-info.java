/** The files of snapshots and saves, and merging one into a live world. */
@NullMarked
package dev.diorama.internal.snapshot;

import org.jspecify.annotations.NullMarked;
