/** The dev server's four answers as Model Context Protocol tools. */
@NullMarked
package dev.diorama.tools.mcp;

import org.jspecify.annotations.NullMarked;
