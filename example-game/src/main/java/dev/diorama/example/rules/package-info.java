/** The game's rules, which know nothing of libGDX. */
@NullMarked
package dev.diorama.example.rules;

import org.jspecify.annotations.NullMarked;
