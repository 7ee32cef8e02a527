/** The command line: it turns arguments into calls on the runtime, and prints what they find. */
@NullMarked
package dev.diorama.tools.cli;

import org.jspecify.annotations.NullMarked;
