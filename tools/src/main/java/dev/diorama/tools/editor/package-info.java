/** The editor's page on the dev server: its routes, and the views of a world that they answer with. */
@NullMarked
package dev.diorama.tools.editor;

import org.jspecify.annotations.NullMarked;
