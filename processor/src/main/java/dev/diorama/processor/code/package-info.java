@NullMarked
package dev.diorama.processor.code;

import org.jspecify.annotations.NullMarked;
