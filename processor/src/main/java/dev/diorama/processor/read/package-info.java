@NullMarked
package dev.diorama.processor.read;

import org.jspecify.annotations.NullMarked;
