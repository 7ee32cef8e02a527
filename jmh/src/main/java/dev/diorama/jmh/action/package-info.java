/** A whole frame of an action game, in Diorama and in artemis-odb. */
@NullMarked
package dev.diorama.jmh.action;

import org.jspecify.annotations.NullMarked;
