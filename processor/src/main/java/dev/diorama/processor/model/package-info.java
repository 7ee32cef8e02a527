@NullMarked
package dev.diorama.processor.model;

import org.jspecify.annotations.NullMarked;
