/** The scene format's keys, limits, migrations and derived guids. */
@NullMarked
package dev.diorama.internal.format;

import org.jspecify.annotations.NullMarked;
