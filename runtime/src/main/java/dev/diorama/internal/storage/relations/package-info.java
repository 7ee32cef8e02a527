/** Who refers to whom, and what becomes of them when a target is destroyed. */
@NullMarked
package dev.diorama.internal.storage.relations;

import org.jspecify.annotations.NullMarked;
