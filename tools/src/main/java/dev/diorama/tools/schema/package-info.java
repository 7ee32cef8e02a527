/** What is known of traits without their classes, and the checks of saved values against that. */
@NullMarked
package dev.diorama.tools.schema;

import org.jspecify.annotations.NullMarked;
