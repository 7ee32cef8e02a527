/** Work on a project's files: validation, mutation, migration, importing and packaging. */
@NullMarked
package dev.diorama.tools.project;

import org.jspecify.annotations.NullMarked;
