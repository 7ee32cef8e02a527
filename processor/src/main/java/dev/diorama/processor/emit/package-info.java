@NullMarked
package dev.diorama.processor.emit;

import org.jspecify.annotations.NullMarked;
