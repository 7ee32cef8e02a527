@NullMarked
package dev.diorama.processor;

import org.jspecify.annotations.NullMarked;
